"""Finding a torch: its files, and an interpreter that runs it."""
