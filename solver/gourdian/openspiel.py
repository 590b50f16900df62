"""Importing this registers `gourdian_pumpkin` and `gourdian_farmageddon` with OpenSpiel."""

from gourdian.adapters.openspiel.games import from_state

__all__ = ["from_state"]
