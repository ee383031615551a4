"""Finding the scripts that a change since a git revision can affect."""
