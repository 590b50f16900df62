"""The results of long runs, as tables, CSV and plots."""
