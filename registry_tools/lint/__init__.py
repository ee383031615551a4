"""Rules that turn a registry, its source and its reproducers into findings."""
