"""For `regtool run`, `watch` and pytest: the probe, which completes torch's trace, and counts."""
