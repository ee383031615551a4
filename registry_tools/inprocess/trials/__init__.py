"""For `regtool fix` and `--payoff`: what observes and times each compiled call of a run."""
