"""OpenSpiel. `gourdian.openspiel` is the public way in."""

from gourdian.runtime.extras import needing_extra

with needing_extra("openspiel", "OpenSpiel"):
    import pyspiel  # noqa: F401 (so that its absence is explained, whichever module is wanted)
