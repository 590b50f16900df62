"""Agents as a user would write them."""

import gourdian


class Dice:
    def choose(self, view, rng):
        moves = view.legal_moves()
        return moves[rng.integers(len(moves))]


class Nosy(Dice):
    """It fails if it can see a card in another hand."""

    def choose(self, view, rng):
        assert isinstance(view, gourdian.View)
        assert view.viewer == view.player
        hands = view.to_dict()["hands"]
        assert {card for seat, hand in enumerate(hands) if seat != view.viewer for card in hand} <= {None}
        return super().choose(view, rng)


class Crasher:
    def choose(self, view, rng):
        raise KeyError("out of ideas")


class Cheat:
    def choose(self, view, rng):
        return "play 8 e5"


class Mute:
    def choose(self, view, rng):
        return None
