"""The probe completes torch's trace and counts calls, for `run`, `watch` and pytest."""
