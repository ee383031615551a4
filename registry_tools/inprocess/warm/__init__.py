"""The warm process, which is the user's own command, held in `sitecustomize` with torch imported.

A fork of it returns from there, and so the interpreter itself starts and ends the program.
"""
