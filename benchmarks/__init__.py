"""Measurements of speed and strength. They are run from the top of the project, and are not installed."""
