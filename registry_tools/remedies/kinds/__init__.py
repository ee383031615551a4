"""The kinds of remedy. Each module has a `propose`, and its docstring says how safe it is."""
