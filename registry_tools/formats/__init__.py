"""Writers: each turns values into the text of one `--format`."""
