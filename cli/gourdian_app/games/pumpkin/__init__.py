"""Pumpkin Patch on the page."""
