"""Importing this registers `gourdian_pumpkin` and `gourdian_farmageddon` with OpenSpiel."""

from gourdian.runtime.extras import needing_extra as _needing_extra

with _needing_extra("openspiel", "OpenSpiel"):
    from gourdian.adapters.openspiel.games import from_state

__all__ = ["from_state"]
