"""The learned value function and its training."""
