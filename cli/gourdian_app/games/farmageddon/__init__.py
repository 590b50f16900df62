"""Farmageddon on the page."""
