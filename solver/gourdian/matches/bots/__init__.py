"""Other people's agents: Python classes and objects, and programs in any language."""
