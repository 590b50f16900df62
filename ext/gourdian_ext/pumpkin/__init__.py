"""Pumpkin Patch: Bad Seeds."""
