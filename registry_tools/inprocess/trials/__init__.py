"""A trial observes and times each compiled call of a run, for `fix` and `--payoff`."""
