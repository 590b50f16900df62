"""The real-chance bound: the count relaxation with real hands and draws, solved backwards from the end."""
