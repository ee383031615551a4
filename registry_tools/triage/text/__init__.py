"""The report for people: one screen, or everything. Both take their words from `words`."""
