"""Which scripts a change since a git revision can affect."""
