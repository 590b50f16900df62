"""The exact solitaire solver. Only the order in which it tries moves may rest on anything learned."""
