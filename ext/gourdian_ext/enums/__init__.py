"""The enums that Python and Cython share, each defined once, here.

setup.py declares them to Cython, so `from gourdian_ext.enums.pumpkin cimport Phase` gives a C enum that is
spelled as in Python: `Phase.PLAY`. The numbers are parts of move codes and index the networks' inputs, so
they must not change.
"""
