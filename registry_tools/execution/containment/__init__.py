"""Keeping a program's runs from the user's files and network."""
