# When a search must stop.
#
# Takes nothing from its siblings.

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX

from gourdian_ext.core cimport steady_seconds


cdef class Budget:
    """The clock starts when the budget is made. Any thread may cancel it."""

    def __init__(self, seconds: float | None = None, work: int | None = None) -> None:
        self.deadline = INFINITY if seconds is None else steady_seconds() + <double>seconds
        self.work = INT64_MAX if work is None else work

    def cancel(self) -> None:
        self.cancelled = True

    def postpone(self, double seconds) -> None:
        """Move the deadline on, after a pause in which nothing was searched."""
        self.deadline += seconds

    @property
    def time_is_up(self) -> bool:
        return time_is_up(self)
