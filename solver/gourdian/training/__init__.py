"""Fitting evaluators by self-play."""
