"""Fuzzers for the readers, and a stress run for the compiled core. docs/limits.md gives the commands."""
