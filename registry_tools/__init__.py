"""Check torch.compile's graph break registry against reality, and publish what was run."""

__version__ = "0.1.0"
