"""The defaults, apart from the rest so that a command can show them without importing NumPy."""

DEFAULT_AGENT = "instant"
DEFAULT_STUDY_DEALS = 200
DEFAULT_FIT_GAMES = 3000  # for each variant
