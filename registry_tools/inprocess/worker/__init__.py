"""The process that runs the scripts of a corpus."""
