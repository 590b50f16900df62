"""Why a turn of Pumpkin Patch is better or worse than another, in words for the mover."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from gourdian.errors import counted
from gourdian.games.pumpkin.accountant import PumpkinAccountant
from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.outlook import best_place, chance_of_no_play, largest_group
from gourdian.games.pumpkin.pieces import (
    CARD_KEYS,
    GOURDS,
    SEEDLING,
    CrowPair,
    card_data,
    cell_name,
    cell_places,
)
from gourdian.games.pumpkin.presenter import PumpkinPresenter
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.slips import slip
from gourdian.games.pumpkin.table import Table, bounding_box
from gourdian.model.accounts import Source
from gourdian.model.explainer import (
    POINTS,
    RIVALS,
    Comparison,
    Difference,
    Explainer,
    Figure,
    PlayOut,
    Prospect,
    Reason,
    Slip,
    Step,
    more_or_fewer,
    rounded,
)
from gourdian.model.presenter import Data
from gourdian_ext.core import Timeline

# Far enough to end the game. Otherwise a card that is merely played later would seem to be lost.
_SOLITAIRE_HORIZON = 50
_TELLING_SEEDS = 2  # between a card's best places after two turns, for that to be given as a cause
_TELLING_SHARE = 0.4  # of the play-outs, for a play that one turn sets up to be worth a sentence
_PAYMENTS: dict[Kind, Source] = {
    Kind.NO_SCARECROW: "crow",
    Kind.CROW: "crow",
    Kind.DISCARD: "discard",
    Kind.REFRESH: "refresh",
    Kind.PASS: "pass",
}
_COSTS = {
    "crow": "Hungry's fines cost",
    "scarecrow": "scarecrows cost",
    "discard": "extra discards cost",
    "refresh": "a Complete Refresh costs",
    "pass": "passing costs",
}
_PLAYED, _NEXT, _REPLY = "played", "next", "reply"  # topics

_action = cache(Action.of)


@cache
def _points(source: Source) -> Figure:
    return Figure(POINTS, source)


class PumpkinExplainer(Explainer):
    def __init__(self, view: Timeline, rules: PumpkinRules, crows: CrowPair) -> None:
        super().__init__(view)
        self._rules, self._crows, self._is_solitaire = rules, crows, view.game.seats == 1
        self._table, self._presenter = Table.of(view), PumpkinPresenter(rules, crows)
        accountant = PumpkinAccountant(rules, crows, view.game.seats)
        self.sources = {**accountant.cards, **accountant.others, RIVALS: "The other seats"}
        self.horizon = _SOLITAIRE_HORIZON if self._is_solitaire else 1

    def table_key(self, end: Timeline) -> Hashable:
        """No rule knows a direction, so a patch that is shifted, turned or mirrored is the same."""
        table = Table.of(end)

        def on(cell: int) -> tuple[int, ...]:
            if (plot := table.plots.get(cell)) is None:
                return ()
            marks = (*table.perches, table.scarecrow, table.played)
            gourd = plot.bottom if plot.bottom in GOURDS else 0
            return (plot.number, gourd, cell in table.activated, *(cell == mark for mark in marks))

        rows = [tuple(map(on, row)) for row in bounding_box(table.plots)]
        turned = [rows, list(zip(*rows, strict=True))]
        patch = min(
            tuple(row[::across] for row in grid[::down])
            for grid in turned
            for down in (1, -1)
            for across in (1, -1)
        )
        return patch, repr(
            replace(table, plots={}, perches=(None, None), scarecrow=None, played=None, activated=())
        )

    def observe(self, steps: Sequence[Step]) -> PlayOut:
        """Points go to the same sources as the accountant's, but by the moves' codes, for speed."""
        figures, compost = Counter[Figure](), iter(self._table.compost)
        card = SEEDLING if self._table.played is None else self._table.plots[self._table.played].top_card
        for before, code, gains, own_turn in steps:
            action, gain = _action(code), gains[self._seat]
            if action.kind <= Kind.COMPOST:
                card = action.subject if action.kind == Kind.PLAY else next(compost)
            if before.mover != self._seat:
                figures[_points(RIVALS)] += sum(gains)
                figures.update(_telling_play(_REPLY, f"seat {before.mover + 1} plays", action))
            elif action.kind <= Kind.MOVE:
                figures[_points(_source(card))] += gain
                if action.kind != Kind.MOVE:
                    figures[Figure(_PLAYED, _source(card))] += 1
                if own_turn == 1:
                    figures.update(_telling_play(_NEXT, "your next card is", action))
            elif action.kind == Kind.SCARECROW:
                price = Table.of(before).plots[action.target].number
                figures[_points("scarecrow")] -= price
                figures[_points("crow")] += gain + price
            elif gain:
                figures[_points(_PAYMENTS[action.kind])] += gain
        return Counter({figure: count for figure, count in figures.items() if count})

    def reasons(self, comparison: Comparison) -> Iterator[Reason]:
        """What is certain of this turn, and what the play-outs show of later ones, by the seeds at stake."""
        certain = self._within_the_turn(comparison)
        weighed = list(certain.values())
        for cause in comparison.causes([POINTS]):
            source = cause.figure.subject
            # Over a short span, a card that scores less has often merely not been played yet.
            is_telling = self._is_solitaire or source in (RIVALS, "pass")
            if is_telling and (source not in certain or abs(cause.mean) >= certain[source][0] + 1):
                weighed.append((abs(cause.mean), self._later(comparison, cause)))
        yield from (reason for _, reason in sorted(weighed, key=lambda entry: -entry[0])[:2])
        yield from self._stuck(comparison)
        if self._is_solitaire and weighed:
            return
        events = comparison.causes([_NEXT], [_REPLY])
        yield from (comparison.event(event) for event in events[:1] if abs(event.mean) >= _TELLING_SHARE)

    def odd_move(self, codes: Sequence[int]) -> list[int] | None:
        position = self._view.snapshot()
        for code in codes:
            if _action(code).kind == Kind.SCARECROW:
                free = [move for move in position.legal_moves() if _action(move).kind == Kind.NO_SCARECROW]
                return position.history() + free
            position.push(code)
        return None

    def point_of_odd_move(self, comparison: Comparison) -> Iterator[Reason]:
        own, without = (Table.of(turn.end).perches for turn in (comparison.turn, comparison.other))
        moved = [
            (crow, cell) for crow, cell, kept in zip(self._crows, without, own, strict=True) if cell != kept
        ]
        if moved:
            where = (f"{crow.called} would be {_on(cell)}" for crow, cell in moved)
            places = cell_places(cell for _, cell in moved if cell is not None)
            yield Reason(f"Without the scarecrow, {' and '.join(where)}.", places)

    def warnings(self, turn: Prospect) -> Iterator[Reason]:
        if chance := self._stuck_chance(turn):
            yield Reason(f"The chance of being stuck next turn, with no card to play, is {_chance(chance)}.")

    def slip(self, position: Timeline, made: int, better: int) -> Slip:
        return slip(Table.of(position), _action(made), _action(better))

    def _within_the_turn(self, comparison: Comparison) -> dict[Source, tuple[float, Reason]]:
        """By source, with the seeds at stake: what the worse turn pays, and what its card scores less."""
        own = self._presenter.effects(self._view, comparison.turn.codes)
        other = self._presenter.effects(self._view, comparison.other.codes)
        worse, better = (own, other) if comparison.sign < 0 else (other, own)
        who = "This" if comparison.sign < 0 else comparison.other_name.capitalize()
        found: dict[Source, tuple[float, Reason]] = {}
        for effect in worse:
            if effect["kind"] in _COSTS and (extra := _seeds(better, effect["kind"]) - effect["seeds"]) > 0:
                found[effect["kind"]] = extra, _payment(who, effect)
        lead = _seeds(better, "play", "move") - _seeds(worse, "play", "move")
        # In solitaire, another card's seeds are only put off until later.
        is_telling = not self._is_solitaire or own[0].get("card") == other[0].get("card")
        if lead > 0 and is_telling and own[0]["kind"] == other[0]["kind"] == "play":
            cells = dict.fromkeys(f"cell:{cell}" for effect in better for cell in effect.get("counted", ()))
            contrast = f"{comparison.other_name} scores {_play_scored(other)}"
            text = f"This scores {_play_scored(own)}, where {contrast}."
            found[own[0]["card"]] = lead, Reason(text, tuple(cells))
        return found

    def _later(self, comparison: Comparison, cause: Difference) -> Reason:
        source, size, against = (
            cause.figure.subject,
            rounded(cause.mean),
            f"than after {comparison.other_name}",
        )
        seeds = f"about {size} {'seed' if size == '1' else 'seeds'}"
        if source == RIVALS:
            who = "The other seat then scores" if self._view.game.seats == 2 else "The other seats then score"
            return Reason(f"{who} {seeds} {more_or_fewer(cause.mean)} {against}.", (), (cause,))
        if source in _COSTS:
            span = "Over the rest of the game" if self._is_solitaire else "By your next turn"
            text = f"{span}, {_COSTS[str(source)]} {seeds} {more_or_fewer(-cause.mean, 'less')} {against}."
            return Reason(text, (), (cause,))
        card = self._rules.read_card(source)
        effect = f"{self._remaining(card)} {seeds} {more_or_fewer(cause.mean)} {against}"
        if why := self._patch_for(card, comparison) or self._times_played(comparison, cause):
            return Reason(f"{why.text}, and {effect}.", why.places, (cause, *why.evidence))
        return Reason(f"Y{effect[1:]}.", (), (cause,))

    def _remaining(self, card: int) -> str:
        table, name = self._table, CARD_KEYS[card] if card not in GOURDS else self._rules.cards[card].name
        count = [*table.hands[self._seat], *table.unseen, *table.discard, *table.compost].count(card)
        return f"your {count} remaining {name}s score" if count > 1 else f"your last {name} scores"

    def _patch_for(self, card: int, comparison: Comparison) -> Reason | None:
        """What in the patch suits that card better after the better turn, as the start of a sentence."""
        ends, face = (comparison.turn.end, comparison.other.end), self._rules.cards[card].ability
        if any(end.is_over for end in ends):
            return None
        better = 0 if comparison.sign > 0 else 1
        if face.where == "group" and face.each > 0 and face.which in ("orange", "white"):
            groups = [largest_group(Table.of(end), face.numbers) for end in ends]
            if len(groups[better]) > len(groups[1 - better]):
                size = f"{counted(len(groups[0]), 'plot')}, not {len(groups[1])}"
                return Reason(
                    f"This leaves your largest {face.which} group with {size}", cell_places(groups[better])
                )
        places = [best_place(end, self._seat, card) for end in ends]
        good, poor = places[better], places[1 - better]
        if good is None or good.seeds - (poor.seeds if poor else 0) < _TELLING_SEEDS:
            return None
        a_card, there = (
            f"{'an' if card == 8 else 'a'} {CARD_KEYS[card]}",
            f"{good.seeds} on {cell_name(good.cell)}",
        )
        if comparison.sign > 0:
            text = f"This leaves a place where {a_card} would score {there}"
        elif poor is None:
            text = f"This leaves no place for {a_card}, which could have scored {there}"
        else:
            text = (
                f"This leaves {a_card} at most {counted(poor.seeds, 'seed')}, where it could have had {there}"
            )
        return Reason(text, cell_places(dict.fromkeys([good.cell, *good.counted])))

    def _times_played(self, comparison: Comparison, cause: Difference) -> Reason | None:
        for plays in comparison.causes([_PLAYED]):
            if plays.figure.subject == cause.figure.subject:
                card, often = plays.figure.subject, more_or_fewer(plays.mean, "less")
                return Reason(
                    f"After this the {card} gets played {often} often before the game ends", (), (plays,)
                )
        return None

    def _stuck(self, comparison: Comparison) -> Iterator[Reason]:
        own, other = self._stuck_chance(comparison.turn), self._stuck_chance(comparison.other)
        if (other - own) * comparison.sign > 0.005:
            chances = f"{_chance(own)} after this, and {_chance(other)} after {comparison.other_name}"
            yield Reason(f"The chance of having no card to play next turn is {chances}.")

    def _stuck_chance(self, turn: Prospect) -> float:
        """Counted over every draw. It is 0 where that cannot be done."""
        if not self._is_solitaire or self._view.has_unknown_cards or turn.end.is_over:
            return 0
        return chance_of_no_play(turn.end)


def _source(card: int) -> Source:
    return card_data(card) or 0


def _telling_play(topic: str, who_plays: str, action: Action) -> list[Figure]:
    """A card from the hand, unless it is a Seedling, which can always go somewhere."""
    if action.kind != Kind.PLAY or action.subject == SEEDLING:
        return []
    play = f"the {CARD_KEYS[action.subject]} on {cell_name(action.target)}"
    return [Figure(topic, f"{who_plays} {play}", cell_places([action.target]))]


def _seeds(effects: Sequence[Data], *kinds: str) -> int:
    return sum(effect["seeds"] for effect in effects if effect["kind"] in kinds)


def _play_scored(effects: Sequence[Data]) -> str:
    play = effects[0]
    return f"{counted(_seeds(effects, 'play', 'move'), 'seed')} with the {play['card']} on {play['cell']}"


def _payment(who: str, effect: Data) -> Reason:
    price = counted(-effect["seeds"], "seed")
    match effect["kind"]:
        case "crow":
            places = (f"cell:{effect['from']}",) if effect["from"] else ()
            return Reason(f"{who} leaves Hungry nowhere to go: {price}.", places)
        case "scarecrow":
            return Reason(
                f"{who} pays {price} for a scarecrow on {effect['cell']}.", (f"cell:{effect['cell']}",)
            )
        case "discard":
            return Reason(f"{who} pays {price} to discard more than one card.")
        case kind:
            return Reason(f"{who} pays {price} {'to pass' if kind == 'pass' else 'for a Complete Refresh'}.")


def _on(cell: int | None) -> str:
    return "off the table" if cell is None else f"on {cell_name(cell)}"


def _chance(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"
