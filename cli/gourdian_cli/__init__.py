"""The `gourdian` command. Private: programs should use its --json output or the `gourdian` package."""
