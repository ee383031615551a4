"""The places in torch's source that raise a graph break, read by AST and never executed."""
