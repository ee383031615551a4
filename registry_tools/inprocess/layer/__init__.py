"""What a contained run has each Python process do first. Each module has an `install`."""
