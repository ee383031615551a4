"""Contained runs of one command, which `run --payoff` and `fix` compare with each other."""
