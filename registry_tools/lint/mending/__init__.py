"""Mending call sites. Only the characters that a finding is about change."""
