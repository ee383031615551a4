"""All that is known of each graph break, as plain values for the site and for the terminal."""
