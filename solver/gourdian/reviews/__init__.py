"""Going over a finished game: its mistakes, and its luck."""
