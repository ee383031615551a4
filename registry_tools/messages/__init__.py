"""The text in which torch reports a graph break. One parser serves the runner and triage."""
