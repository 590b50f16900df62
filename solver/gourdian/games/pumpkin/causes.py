"""The sentences that say why one turn of Pumpkin Patch scores more than another.

A sentence about later turns gives a clear difference in seeds from the play-outs, after whatever is found
to bring it about.
"""

from collections.abc import Iterator, Sequence

from gourdian.errors import capitalised, counted
from gourdian.games.pumpkin.figures import NEXT_CARD, NEXT_PLAY, NEXT_SEEDS, PLAYED, REPLY, points, source_of
from gourdian.games.pumpkin.outlook import best_place, largest_group
from gourdian.games.pumpkin.pieces import CARD_KEYS, GOURDS, cell_name, cell_places
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Table
from gourdian.model.accounts import Source
from gourdian.model.explainer import (
    POINTS,
    RIVALS,
    Comparison,
    Difference,
    Figure,
    Reason,
    more_or_fewer,
    rounded,
)
from gourdian.model.presenter import Data

_COSTS = {
    "crow": "Hungry's fines cost",
    "scarecrow": "scarecrows cost",
    "discard": "extra discards cost",
    "refresh": "a Complete Refresh costs",
    "pass": "passing costs",
}
_COUNTS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine"], start=2))
_TELLING_SEEDS = 1.5  # between a card's seeds now and later, for its timing to be given as a cause
_TELLING_SHARE = 0.3  # of the play-outs, for one play to be given as a cause
_LEAST_WITHOUT_CAUSE = 1.25  # seeds of one card in solitaire; less, with no cause found, teaches nothing
_WEIGHT_WITHOUT_CAUSE = 0.7
_MOST_SOURCES = 2


class Causes:
    def __init__(
        self, rules: PumpkinRules, table: Table, comparison: Comparison, own: list[Data], other: list[Data]
    ) -> None:
        """`table` is where both turns start. `own` and `other` are their effects."""
        self._rules, self._table, self._comparison = rules, table, comparison
        self._own, self._other, self._is_better = own, other, comparison.sign > 0
        self._better, self._worse = (own, other) if self._is_better else (other, own)
        self._is_solitaire = len(table.hands) == 1

    def reasons(self) -> list[Reason]:
        """Those with the most seeds at stake, the largest first."""
        certain = dict(self._within_the_turn())
        later = self._rest_of_the_game(certain) if self._is_solitaire else self._next_round()
        weighed = sorted([*certain.values(), *later], key=lambda entry: -entry[0])
        return [reason for _, reason in weighed[:_MOST_SOURCES]] or list(self._draws())

    def _within_the_turn(self) -> Iterator[tuple[Source, tuple[float, Reason]]]:
        """By source, with the seeds at stake: what the worse turn pays, and what its card scores less."""
        better, worse, other_name = self._better, self._worse, self._comparison.other_name
        who = self._comparison.other_name_first if self._is_better else "This"
        for effect in worse:
            if effect["kind"] in _COSTS and (extra := _seeds(better, effect["kind"]) - effect["seeds"]) > 0:
                yield effect["kind"], (extra, _payment(who, effect))
        lead, cards = _scored(better) - _scored(worse), [_card_played(better), _card_played(worse)]
        # In solitaire, another card's seeds are only put off until later.
        if lead > 0 and None not in cards and (not self._is_solitaire or cards[0] == cards[1]):
            cells = dict.fromkeys(f"cell:{cell}" for effect in better for cell in effect.get("counted", ()))
            seeds, _, play = (other := _play(self._other)).partition(" with ")
            other = seeds if other_name.endswith(play) else other  # its name may already give the play
            text = f"This scores {_play(self._own)}, where {other_name} scores {other}."
            yield better[0]["card"], (lead, Reason(text, tuple(cells)))

    def _rest_of_the_game(
        self, certain: dict[Source, tuple[float, Reason]]
    ) -> Iterator[tuple[float, Reason]]:
        for effect in self._comparison.causes([POINTS]):
            source = effect.figure.subject
            if source in certain and abs(effect.mean) < certain[source][0] + 1:
                continue
            if source in _COSTS:
                yield self._cost("Over the rest of the game", effect)
                continue
            card = self._rules.read_card(source)
            cause = self._group_for(card) or self._timing(effect) or self._place_for(card)
            cause = cause or self._times_played(source)
            if cause or abs(effect.mean) >= _LEAST_WITHOUT_CAUSE:
                yield self._told(cause, self._remaining(card), effect)

    def _next_round(self) -> Iterator[tuple[float, Reason]]:
        """Not by card: over so short a span, one that scores less has often just not been played yet."""
        comparison = self._comparison
        if effect := comparison.cause(points(RIVALS)):
            is_alone = len(self._table.hands) == 2
            rival = f"seat {2 - self._table.seat}" if is_alone else "a rival"
            yield self._told(
                self._reply(rival), f"{rival} scores" if is_alone else "the others score", effect
            )
        if effect := comparison.cause(NEXT_SEEDS):
            yield self._told(self._next_play(), "your next play scores", effect)
        if effect := comparison.cause(points("pass")):
            yield self._cost("By your next turn", effect)

    def _told(self, cause: Reason | None, who_scores: str, effect: Difference) -> tuple[float, Reason]:
        """With its weight. `cause` is the start of the sentence, and an effect without one weighs less."""
        result = f"{who_scores} {self._amount(effect.mean)}"
        if cause is None:
            return abs(effect.mean) * _WEIGHT_WITHOUT_CAUSE, Reason(f"{capitalised(result)}.", (), (effect,))
        reason = Reason(f"{cause.text}, so {result}.", cause.places, (effect, *cause.evidence))
        return abs(effect.mean), reason

    def _cost(self, span: str, effect: Difference) -> tuple[float, Reason]:
        text = f"{span}, {_COSTS[str(effect.figure.subject)]} {self._amount(-effect.mean, 'less')}."
        return abs(effect.mean), Reason(text, (), (effect,))

    def _amount(self, seeds: float, fewer: str = "fewer") -> str:
        other_name = self._comparison.other_name
        return f"about {mean_seeds(seeds)} {more_or_fewer(seeds, fewer)} than after {other_name}"

    def _remaining(self, card: int) -> str:
        table, name = self._table, CARD_KEYS[card] if card not in GOURDS else self._rules.cards[card].name
        count = [*table.hands[table.seat], *table.unseen, *table.discard, *table.compost].count(card)
        if count == 1:
            return f"the remaining {name} scores"
        return f"your {_COUNTS.get(count, count)} remaining {name}s score"

    def _group_for(self, card: int) -> Reason | None:
        """If the card scores by the size of a group, which the better turn leaves larger."""
        face, comparison = self._rules.cards[card].ability, self._comparison
        if not (face.where == "group" and face.each > 0 and face.which in ("orange", "white")):
            return None
        ends = Table.of(comparison.better.end), Table.of(comparison.worse.end)
        before, large, small = (largest_group(table, face.numbers) for table in (self._table, *ends))
        if len(large) <= len(small):
            return None
        own, other = (large, small) if self._is_better else (small, large)
        size = f"{counted(len(own), 'plot')}, not {len(other)}"
        if not self._is_better and len(small) < len(before) - 1:
            return Reason(f"This splits your {face.which} group, leaving {size}", cell_places(large))
        text = f"This leaves your largest {face.which} group with {size}"
        return Reason(text, cell_places(large))

    def _timing(self, effect: Difference) -> Reason | None:
        """If just one of the turns plays the card, for more or less than it scores when it is kept."""
        source = effect.figure.subject
        plays_it = _card_played(self._own) == source
        if plays_it == (_card_played(self._other) == source):
            return None
        plays = self._comparison.difference(Figure(PLAYED, source))
        effects = self._own if plays_it else self._other
        total, times = (effect.other, plays.other) if plays_it else (effect.own, plays.own)
        now, later = _scored(effects), total / times if times >= 0.5 else None
        if later is None or (now - later) * (1 if effects is self._better else -1) < _TELLING_SEEDS:
            return None
        start = "This plays" if plays_it else "This holds back"
        seeds = f"{counted(now, 'seed')} now and about {rounded(later)} later"
        return Reason(f"{start} {_a(source)} that is worth {seeds}", (f"cell:{effects[0]['cell']}",))

    def _place_for(self, card: int) -> Reason | None:
        """If the better turn leaves the card a better place. One that a turn has just used does not count."""
        ends, a_card = (self._comparison.better.end, self._comparison.worse.end), _a(source_of(card))
        if any(end.is_over for end in ends) or source_of(card) == _card_played(self._worse):
            return None
        good, poor = (best_place(end, self._table.seat, card) for end in ends)
        if good is None or good.seeds <= (poor.seeds if poor else 0):
            return None
        there = f"{good.seeds} on {cell_name(good.cell)}"
        if self._is_better:
            text = f"This leaves a place where {a_card} would score {there}"
        elif poor is None:
            text = f"This leaves no place for {a_card}, which could have scored {there}"
        else:
            text = f"This leaves {a_card} at most {counted(poor.seeds, 'seed')}, not {there}"
        return Reason(text, cell_places(dict.fromkeys([good.cell, *good.counted])))

    def _times_played(self, source: Source) -> Reason | None:
        if (plays := self._comparison.cause(Figure(PLAYED, source))) is None:
            return None
        if self._is_better and _card_played(self._own) == source:
            return Reason(f"This plays the {source} before it is too late", (), (plays,))
        leaves = f"time to play {_a(source)}" if self._is_better else f"{_a(source)} unplayed at the end"
        return Reason(f"This {'more often ' * (abs(plays.mean) < 1)}leaves {leaves}", (), (plays,))

    def _reply(self, rival: str) -> Reason | None:
        if (reply := _telling(self._comparison.causes(bad=[REPLY]))) is None:
            return None
        card, cell = _a(reply.figure.subject), reply.figure.places[0].removeprefix("cell:")
        perches = Table.of(self._comparison.better.end).perches
        is_blocked = cell in (cell_name(perch) for perch in perches if perch is not None)
        if is_blocked and self._is_better:
            text = (
                f"This has a crow on {cell}, where {rival} would play {card} ({reply.other:.0%} of the time)"
            )
        elif is_blocked:
            text = f"This leaves no crow on {cell}, where {rival} plays {card} ({reply.own:.0%} of the time)"
        else:
            verb = "denies" if self._is_better else "gives"
            text = f"This {verb} {rival} {card} on {cell} (played {reply.shares})"
        return Reason(text, reply.figure.places, (reply,))

    def _next_play(self) -> Reason | None:
        if (play := _telling(self._comparison.causes([NEXT_PLAY]))) is None:
            return None
        cell, verb = play.figure.places[0].removeprefix("cell:"), "sets up" if self._is_better else "gives up"
        text = f"This {verb} {_a(play.figure.subject)} on {cell} next turn (played {play.shares})"
        return Reason(text, play.figure.places, (play,))

    def _draws(self) -> Iterator[Reason]:
        """For turns that play the same card: the next card that the better one's discard finds or keeps."""
        wanted = self._comparison.causes([NEXT_CARD])
        if not wanted or _card_played(self._better) != _card_played(self._worse):
            return
        card, own, other = wanted[0].figure.subject, _discards(self._own), _discards(self._other)
        better, worse = (own, other) if self._is_better else (other, own)
        if worse.count(card) > better.count(card):
            start = f"This {'keeps' if self._is_better else 'discards'} {_a(card)}"
        elif len(better) > len(worse) and card not in map(source_of, self._table.hands[self._table.seat]):
            cards = counted(len(better) - len(worse), "card")
            start = f"This draws {cards} {more_or_fewer(self._comparison.sign)}"
        else:
            return
        yield Reason(f"{start}, so your next card is {_a(card)} {wanted[0].shares}.", (), (wanted[0],))


def mean_seeds(seeds: float) -> str:
    return f"{rounded(seeds)} seed{'s' * (rounded(seeds) != '1')}"


def _telling(events: Sequence[Difference]) -> Difference | None:
    return events[0] if events and abs(events[0].mean) >= _TELLING_SHARE else None


def _a(card: Source) -> str:
    return f"{'an' if card == 8 else 'a'} {card}"


def _seeds(effects: Sequence[Data], *kinds: str) -> int:
    return sum(effect["seeds"] for effect in effects if effect["kind"] in kinds)


def _scored(effects: Sequence[Data]) -> int:
    return _seeds(effects, "play", "move")


def _card_played(effects: Sequence[Data]) -> Source | None:
    return effects[0]["card"] if effects[0]["kind"] == "play" else None


def _discards(effects: Sequence[Data]) -> list[Source]:
    return [card for effect in effects if effect["kind"] == "discard" for card in effect["cards"]]


def _play(effects: Sequence[Data]) -> str:
    return f"{counted(_scored(effects), 'seed')} with the {effects[0]['card']} on {effects[0]['cell']}"


def _payment(who: str, effect: Data) -> Reason:
    price = counted(-effect["seeds"], "seed")
    match effect["kind"]:
        case "crow":
            places = (f"cell:{effect['from']}",) if effect["from"] else ()
            return Reason(f"{who} leaves Hungry nowhere to go: {price}.", places)
        case "scarecrow":
            cell = effect["cell"]
            return Reason(f"{who} pays {price} for a scarecrow on {cell}.", (f"cell:{cell}",))
        case "discard":
            return Reason(f"{who} pays {price} to discard more than one card.")
        case kind:
            return Reason(f"{who} pays {price} {'to pass' if kind == 'pass' else 'for a Complete Refresh'}.")
