"""The compiled core of Gourdian. Private: it trusts its callers, so use the `gourdian` package."""
