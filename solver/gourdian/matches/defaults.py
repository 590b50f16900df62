"""The defaults, apart from the rest so that a command can show them without importing NumPy."""

DEFAULT_DEALS = 100
MOST_DEALS_TO_DECIDE = 10_000  # the default with a margin
DEFAULT_ERROR_RATE = 0.05
DEFAULT_TIMEOUT = 10.0  # seconds for each of a bot's decisions
