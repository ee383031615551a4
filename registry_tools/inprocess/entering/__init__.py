"""How a process on Linux enters the containment that `execution.containment` has ordered.

This runs before every contained run, either in a Python of its own or in a fork of the warm one.
"""
