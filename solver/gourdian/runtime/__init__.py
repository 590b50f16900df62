"""What work may use, and running it on threads, in processes or on a cluster."""

from gourdian.runtime.dispatch import available_cores
from gourdian.runtime.extras import needing_extra
from gourdian.runtime.limits import DEFAULT_MEMORY, MAX_SECONDS, MAX_SEED, Limits, Stop
from gourdian.runtime.slices import Slices, finish, paced, with_reports
from gourdian.runtime.threads import start_thread

__all__ = [
    "DEFAULT_MEMORY",
    "MAX_SECONDS",
    "MAX_SEED",
    "Limits",
    "Slices",
    "Stop",
    "available_cores",
    "finish",
    "needing_extra",
    "paced",
    "start_thread",
    "with_reports",
]
