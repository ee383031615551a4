"""`pytest --graph-breaks`: each graph break, with the test that caused it."""
