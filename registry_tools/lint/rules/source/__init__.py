"""Rules that read torch's source, and set the registry beside it."""
