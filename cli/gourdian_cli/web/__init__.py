"""The front end for a browser."""
