"""Keeping a program's writes from the user's files."""
