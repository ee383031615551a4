"""The registry file: its models, a reader that keeps positions, and an editor."""
