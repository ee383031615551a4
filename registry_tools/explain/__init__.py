"""`regtool explain`: finding a break's page, and showing it in the terminal."""
