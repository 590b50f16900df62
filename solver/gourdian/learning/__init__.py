"""Weights for the value function: their files, where they are found, and how they are made."""
