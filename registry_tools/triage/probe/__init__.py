"""What runs inside the user's processes. It needs the standard library alone.

This folder is put on PYTHONPATH, so that Python loads its `sitecustomize` at start-up.
"""
