"""The two remedies that change a statement of the program, and so need `--unsafe-fixes`."""
