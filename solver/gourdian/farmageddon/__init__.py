"""Farmageddon. Its rules files, position files, move texts and plain words."""
