"""What the bounds need of a machine, in MB."""

USUAL_MEMORY = 512
DEEP_MEMORY = 4096
MEMORY_PER_JOB = 128  # for the ceilings of the shipped rules
