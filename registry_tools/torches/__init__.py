"""Finding a torch: its files (`source`) and an interpreter that runs it (`interpreter`)."""
