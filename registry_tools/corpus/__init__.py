"""Reproducers, exemptions and recorded results, read without running anything."""
