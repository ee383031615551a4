"""For `fix` and the corpus: making a call again on other data, and noting all that it does."""
