"""Running many small tasks: in this process, in several, or on a Dask cluster."""

from gourdian.parallel.dispatch import available_cores, checked_jobs, run_tasks

__all__ = ["available_cores", "checked_jobs", "run_tasks"]
