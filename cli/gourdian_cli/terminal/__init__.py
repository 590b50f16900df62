"""The front end for a terminal: prompts, drawings and the conversation of a game."""
