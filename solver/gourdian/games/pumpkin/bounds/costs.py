"""What the bounds need of a machine."""

MEMORY_PER_JOB = 128  # MB that a process needs for the tight limits, with the shipped rules
