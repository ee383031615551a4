"""Check torch.compile's graph break registry against reality, and publish what was run."""

__version__ = "0.1.0"


def load_ipython_extension(shell: object) -> None:
    """`%load_ext registry_tools` calls this."""
    import importlib

    # By name, since every layer may import this module, and none may import the top one.
    importlib.import_module(f"{__name__}.cli.magic").register(shell)
