"""Searches, each written once against the game interface."""
