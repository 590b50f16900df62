"""Results as files for other programs: CSV and plots."""
