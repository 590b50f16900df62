"""The exact solitaire solver. Nothing learned or guessed may enter this folder."""
