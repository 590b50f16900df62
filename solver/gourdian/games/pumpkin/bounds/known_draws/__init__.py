"""The best score when no draw is chance: for one shuffle, and over all of them."""
