"""OpenSpiel. `gourdian.openspiel` is the public way in."""
