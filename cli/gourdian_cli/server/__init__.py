"""The host of `gourdian serve`: Starlette behind guards, threads for long work, and games in a folder."""
