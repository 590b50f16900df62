"""Our games behind other libraries' interfaces."""
