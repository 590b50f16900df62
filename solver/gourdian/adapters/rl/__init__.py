"""PettingZoo and Gymnasium. `gourdian.rl` is the public way in."""

from gourdian.runtime.extras import needing_extra

with needing_extra("rl", "a learning environment"):
    import gymnasium  # noqa: F401 (so that its absence is explained, whichever module is wanted)
