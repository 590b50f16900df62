"""Agents as a user would write them."""

import gourdian


class Dice:
    def choose(self, view, rng):
        moves = view.legal_moves()
        return moves[rng.integers(len(moves))]


class Nosy(Dice):
    def choose(self, view, rng):
        assert isinstance(view, gourdian.View)
        assert view.viewer == view.player
        assert '"?"' in view.dumps() or "turn" in view.dumps()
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
