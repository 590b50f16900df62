"""What work may use, and running it on threads, in processes or on a cluster."""

from gourdian.runtime.dispatch import available_cores
from gourdian.runtime.extras import needing_extra
from gourdian.runtime.limits import DEFAULT_MEMORY, MAX_SECONDS, MAX_SEED, Limits, Stop

__all__ = ["DEFAULT_MEMORY", "MAX_SECONDS", "MAX_SEED", "Limits", "Stop", "available_cores", "needing_extra"]
