"""Hints and solutions: what runs the compiled searches, and what they return."""
