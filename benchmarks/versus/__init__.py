"""This checkout against any commit, on the same deals and in the same run."""
