"""Finding the breaks in a user's own log or program, and their fixes."""
