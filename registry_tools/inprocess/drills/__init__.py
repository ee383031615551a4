"""A drill makes a call again on other data, and notes all that it does."""
