"""What can be proven about solitaire scores: of a position, of one shuffle, and of the opening."""
