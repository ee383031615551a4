"""Rules for slips of the pen at a call site."""
