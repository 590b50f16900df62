"""The game interface, and what every game and search shares."""
