"""Judging what scripts did (reproduced, fixed, a hint that works), and storing the results."""
