"""Agents, and matches between them."""
