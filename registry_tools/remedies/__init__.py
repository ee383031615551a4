"""`regtool fix`: trying settings and rewrites on the user's own program."""
