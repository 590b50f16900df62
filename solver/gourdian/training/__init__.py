"""Fitting evaluators by self-play."""

from gourdian.training.fitting import fit_in_slices

__all__ = ["fit_in_slices"]
