"""How large a mistake is, and its cost in words."""


def large_cost(seats: int) -> float:
    """The least cost of a large mistake: in seeds for solitaire, and otherwise as a chance of winning."""
    return 3 if seats == 1 else 0.1


def cost_in_words(cost: float, exact: bool, seats: int) -> str:
    about = "" if exact else "about "
    if seats > 1:
        return f"{about}{cost * 100:.0f} in 100 of your chance to win"
    seeds = f"{cost:.{2 if exact else 1}f}".rstrip("0").rstrip(".")
    return f"{about}{seeds} seed{'s' * (seeds != '1')} on average"
