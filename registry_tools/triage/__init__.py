"""From a user's own log or program to the breaks in it, and their fixes."""
