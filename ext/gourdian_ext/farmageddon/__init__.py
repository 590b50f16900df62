"""Farmageddon, by its 2011 print-and-play rules."""
