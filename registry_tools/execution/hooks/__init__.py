"""What a layer has each of the user's Python processes run first.

Each file is loaded by its path, needs the standard library alone, and has a function `install`.
"""
