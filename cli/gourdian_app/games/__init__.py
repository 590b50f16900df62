"""Each game's part of the page. `interface.py` says what a game gives, and `registry.py` lists the games."""
