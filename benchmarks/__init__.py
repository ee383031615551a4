"""Speed and memory, each as a ratio to a baseline in the same run. Needs Linux."""
