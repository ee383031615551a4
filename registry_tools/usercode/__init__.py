"""One model of the user's source, which advice reads and rewrites change. It is never run."""
