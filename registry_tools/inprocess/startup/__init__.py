"""How `inprocess` gets into another Python. This folder is on its path for a moment.

Each `start_*.py` is a script that regtool starts.
"""
