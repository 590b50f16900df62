"""Easier games without the patch's geometry, whose values are upper limits. docs/bounds.md has the proofs."""
