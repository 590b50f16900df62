"""Perfect recall: all that someone has seen happen, as a list of events.

An event is a number. A decision is its action; after those come the draws, and then the cards that a move
shows without naming them. A move that is partly hidden counts as the first of those that look like it.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gourdian.adapters.tensors import Tensor
from gourdian.model.encoding import Encoding
from gourdian_ext.core import Timeline

EVENTS_IN_TENSOR = 2048


@dataclass(frozen=True, slots=True)
class Recall:
    seat: int  # or BYSTANDER
    start: str = ""  # what it saw of the position that the events follow, unless that is the opening
    events: tuple[int, ...] = ()

    def after(self, encoding: Encoding, timeline: Timeline, code: int) -> Recall:
        """With the events of the move `code`, which is about to be made in `timeline`."""
        encoder = encoding.encoder
        seen = timeline.observed(code, self.seat)
        if timeline.is_chance:
            move = encoder.actions + (encoding.draws.index(seen) if seen in encoding.draws else 0)
        else:
            move = encoder.action(timeline, seen)
        first_card = encoder.actions + len(encoding.draws)
        cards = (first_card + card - 1 for card in encoding.cards_shown(timeline, code, self.seat))
        return Recall(self.seat, self.start, (*self.events, move, *cards))

    def text(self) -> str:
        return f"seat = {self.seat + 1}\nevents = {list(self.events)}\n{self.start}"

    def tensor(self, encoding: Encoding) -> Tensor:
        """The latest events first, each scaled to above 0 and at most 1, and then zeros."""
        latest = np.array(self.events[: -EVENTS_IN_TENSOR - 1 : -1], np.float32)
        tensor = np.zeros(EVENTS_IN_TENSOR, np.float32)
        tensor[: len(latest)] = (latest + 1) / (encoding.encoder.actions + 2 * len(encoding.draws))
        return tensor

    def __deepcopy__(self, memo: object) -> Recall:
        return self
