"""`regtool run --payoff`: whether compiling pays, and whether it agrees with eager."""
