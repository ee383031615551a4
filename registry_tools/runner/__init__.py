"""Running scripts under real torch.compile, and judging what they did."""
