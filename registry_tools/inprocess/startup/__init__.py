"""How `inprocess` gets into another Python. This folder is on its path for a moment."""
