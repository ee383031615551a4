"""The survey: real models under `torch.compile`, to learn which breaks people meet."""
