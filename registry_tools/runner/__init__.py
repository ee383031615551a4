"""Execution only: a job and an interpreter in, a report of what happened out."""
