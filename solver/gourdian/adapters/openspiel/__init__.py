"""OpenSpiel. `gourdian.openspiel` is the public way in."""

from gourdian.runtime.extras import needing_extra

with needing_extra("openspiel", "OpenSpiel"):
    # Importing this registers the games, which unpickling a state in a new process needs too.
    from gourdian.adapters.openspiel import games  # noqa: F401
