"""Starting a process, containing it, ending it, and collecting what it observed."""
