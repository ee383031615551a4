"""Taking samples from torch's and CPython's tests, and running each in eager and compiled."""
