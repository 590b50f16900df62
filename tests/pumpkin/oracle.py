"""Pumpkin Patch in plain Python, written from the rules alone, to hold the engine against.

It shares no code with the engine and is naive on purpose. A `Table` never changes: `options` maps the text of
each legal move to the table that follows it.
"""

import tomllib
from collections import Counter
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

CROOK, GHOST = 9, 10
CARD_TEXTS = {number: str(number) for number in range(1, 9)} | {CROOK: "crook", GHOST: "ghost"}
CARDS = {text: card for card, text in CARD_TEXTS.items()}
KINDS = {"any": range(1, 9), "orange": (2, 4, 6, 8), "white": (3, 5, 7), "colorless": (1,)}
COPIES = {1: 12, 2: 9, 3: 8, 4: 5, 5: 4, 6: 3, 7: 2, 8: 1, CROOK: 0, GHOST: 0}
RECYCLES = {CROOK: [1, 2, 3], GHOST: "any"}
ABILITIES = {
    1: {"base": 2},
    2: {"each": 1, "where": "group", "which": "orange"},
    3: {"each": 1, "where": "group", "which": "white"},
    4: {"ability": "sequence", "each": 1},
    5: {"ability": "move"},
    6: {"each": 2, "where": "adjacent", "which": "any"},
    7: {"base": 7},
    8: {"base": 8},
    CROOK: {"base": 3},
    GHOST: {"each": 1, "where": "patch", "which": "white"},
}
SCORING_KEYS = {"ability", "base", "each", "per", "most", "measure", "where", "which", "include_self"}
LETTERS = "abcdefghijklmnopqrstuvwxyz"


class Table(NamedTuple):
    stacks: frozenset  # of (cell, its cards from the bottom up)
    perches: tuple  # the cell of each crow, or None
    hands: tuple
    scores: tuple
    compost: tuple
    deck: tuple
    discard: tuple = ()
    set_aside: tuple = ()
    phase: str = "play"
    seat: int = 0
    scarecrow: tuple | None = None
    played: tuple | None = None
    activated: frozenset = frozenset()
    flying: int = 0  # the solitaire crow whose plot is being chosen
    refresh_used: bool = False
    turn: int = 0
    idle_turns: int = 0


@cache
def name(cell):
    return f"{LETTERS[cell[0]]}{cell[1] + 1}"


def cell_named(text):
    return LETTERS.index(text[0]), int(text[1:]) - 1


def shifted(cell, right, down):
    return (cell[0] + right) % 26, (cell[1] + down) % 26


@cache
def adjacent(cell):
    return frozenset({shifted(cell, *step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))})


@cache
def block_around(cell):
    return frozenset(shifted(cell, right, down) for right in (-1, 0, 1) for down in (-1, 0, 1))


def flood(start, cells):
    return _flood(start, frozenset(cells))


@lru_cache(maxsize=4096)
def _flood(start, cells):
    found, edge = {start}, {start}
    while edge:
        edge = {near for cell in edge for near in adjacent(cell) if near in cells} - found
        found |= edge
    return frozenset(found)


def border(cells):
    return set().union(*map(adjacent, cells)).difference(cells)


def number(card):
    return 1 if card in (CROOK, GHOST) else card


def numbers(table):
    return _top_numbers(table.stacks)


@lru_cache(maxsize=256)
def _top_numbers(stacks):
    return {cell: number(stack[-1]) for cell, stack in stacks}


def numbers_meant(which):
    return KINDS[which] if isinstance(which, str) else which


def added(cards, more):
    return tuple(sorted((*cards, *more)))


def removed(cards, gone):
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def with_item(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


def with_hand(table, hand):
    return table._replace(hands=with_item(table.hands, table.seat, hand))


def with_seeds(table, seeds):
    if not seeds:
        return table
    return table._replace(
        scores=with_item(table.scores, table.seat, max(0, table.scores[table.seat] + seeds))
    )


def with_perch(table, crow, cell):
    return table._replace(perches=with_item(table.perches, crow, cell))


def discarding(table, cards):
    hands = with_item(table.hands, table.seat, removed(table.hands[table.seat], cards))
    return table._replace(hands=hands, discard=added(table.discard, cards))


def ended(table):
    return table._replace(phase="over", played=None, activated=frozenset())


def run_length(shown, cell, step):
    onward = [near for near in adjacent(cell) if shown.get(near) == shown[cell] + step]
    return max((1 + run_length(shown, near, step) for near in onward), default=0)


def cells_chosen(table, cell, ability):
    shown, where, which = numbers(table), ability.get("where", "adjacent"), ability.get("which", "any")
    around = block_around(cell)
    if which == "crow":
        matching = set(table.perches) & set(shown)
    elif which == "empty":
        matching = around - set(shown)
    else:
        matching = {plot for plot in shown if shown[plot] in numbers_meant(which)}
    region = {
        "adjacent": adjacent(cell),
        "diagonal": {shifted(cell, right, down) for right in (-1, 1) for down in (-1, 1)},
        "surrounding": around,
        "lines": {plot for plot in shown if plot[0] == cell[0] or plot[1] == cell[1]},
        "row": {plot for plot in shown if plot[1] == cell[1]},
        "column": {plot for plot in shown if plot[0] == cell[0]},
        "group": flood(cell, matching),
        "apart": set(shown) - adjacent(cell),
        "patch": set(shown),
    }[where] - {cell}
    if ability.get("include_self", where in ("group", "patch")):
        region |= {cell}
    return region & matching


def measured(table, cells, measure):
    if measure == "plots" or not cells:
        return len(cells)
    shown = [numbers(table)[cell] for cell in cells]
    groups = {flood(cell, cells) for cell in cells}
    return {
        "numbers": len(set(shown)),
        "sum": sum(shown),
        "highest": max(shown),
        "lowest": min(shown),
        "commonest": max(map(shown.count, shown)),
        "groups": len(groups),
        "largest_group": max(map(len, groups)),
    }[measure]


class Oracle:
    """One variant of the game. `rules` is shaped like a rules file, and spells out each ability in it."""

    def __init__(self, crows=None, players=1, rules=None):
        rules = rules or {}
        self.players, self.solitaire = players, players == 1
        self.crows = sorted(crow[0].upper() for crow in crows) if crows else ["X", "Y"]
        self.copies, self.abilities, self.recycles = dict(COPIES), dict(ABILITIES), dict(RECYCLES)
        for text, face in rules.get("cards", {}).items():
            card = CARDS[text]
            self.copies[card] = face.get("copies", self.copies[card])
            if SCORING_KEYS & set(face):
                self.abilities[card] = face
            if "recycles" in face:
                self.recycles[card] = face["recycles"]
        self.powers = {"refresh": 8, "extra_discard": 2, "scarecrow": True} | rules.get("powers", {})
        self.hungry_takes_highest = rules.get("hungry_crow") == "highest"
        self.has_gourds = self.copies[CROOK] + self.copies[GHOST] > 0
        self.gourds_leave = self.players == 1 and rules.get("spent_gourds", "leave") == "leave"
        self.turn_limit = rules.get("turn_limit", 100) if self.has_gourds and not self.gourds_leave else None

    def opening(self):
        centre = cell_named("e5")
        stacks = frozenset({(centre, (3,))} | {(cell, (1,)) for cell in adjacent(centre)})
        perches = cell_named("d5"), cell_named("f5")
        hands, scores = ((),) * self.players, (0,) * self.players
        return self._with_deck(Table(stacks, perches, hands, scores, (1, 1, 1, 2, 2, 3), (), phase="deal"))

    def read(self, text):
        """A position file as the engine writes it, with every card known."""
        keys = tomllib.loads(text)
        corner, shown, marks = cell_named(keys.get("corner", "d4")), {}, {}
        for down, row in enumerate(keys["patch"].strip("\n").split("\n")):
            for right, word in enumerate(row.split()):
                if word != ".":
                    shown[shifted(corner, right, down)] = int(word[0])
                    marks |= dict.fromkeys(word[1:], shifted(corner, right, down))
        if self.has_gourds:
            bottoms = {cell_named(cell): CARDS[str(card)] for cell, card in keys["bottoms"].items()}
        else:  # nothing depends on which plot began as the Baby Boo
            bottoms = {max(shown, key=shown.get): 3}
        bottoms = dict.fromkeys(shown, 1) | bottoms
        table = Table(
            stacks=frozenset(
                (cell, (card, *range(number(card) + 1, shown[cell] + 1))) for cell, card in bottoms.items()
            ),
            perches=tuple(marks.get(crow) for crow in self.crows),
            hands=tuple(tuple(CARDS[str(card)] for card in hand) for hand in keys["hands"]),
            scores=tuple(keys["scores"]),
            compost=tuple(keys["compost"]),
            deck=(),
            discard=tuple(CARDS[str(card)] for card in keys["discard"]),
            set_aside=tuple(CARDS[card] for card in keys.get("set_aside", [])),
            phase=keys.get("phase", "play"),
            seat=keys.get("seat", 1) - 1,
            scarecrow=marks.get("*"),
            played=cell_named(keys["played"]) if "played" in keys else None,
            activated=frozenset(map(cell_named, keys.get("activated", []))),
            flying=self.crows.index(keys["crow_to_move"][0].upper()) if "crow_to_move" in keys else 0,
            refresh_used=keys.get("refresh_used", False),
            turn=keys.get("turn", 0),
            idle_turns=keys.get("idle_turns", 0),
        )
        return self._with_deck(table)

    def _with_deck(self, table):
        piles = [*(stack for _, stack in table.stacks), *table.hands, table.compost, table.discard]
        piles.append(table.set_aside)
        everything = sorted(Counter(self.copies).elements())
        return table._replace(deck=removed(everything, [card for pile in piles for card in pile]))

    def recorded(self, table):
        """What a position file says of a table: without gourds, only the top of each stack."""
        return table._asdict() | {"stacks": dict(table.stacks) if self.has_gourds else numbers(table)}

    def options(self, table):
        return dict(
            {
                "deal": self._draws,
                "play": self._plays,
                "move": self._gooligan_moves,
                "scarecrow": self._scarecrows,
                "crow": self._crow_moves,
                "discard": self._discards,
                "draw": self._draws,
                "over": lambda _: (),
            }[table.phase](table)
        )

    def odds(self, table):
        if table.phase not in ("deal", "draw"):
            return {}
        deck = table.deck or table.discard
        return {f"draw {CARD_TEXTS[card]}": deck.count(card) / len(deck) for card in deck}

    def winners(self, table):
        if self.solitaire or table.phase != "over":
            return ()
        leaders = tuple(seat for seat, score in enumerate(table.scores) if score == max(table.scores))
        return (table.seat,) if 8 in numbers(table).values() and table.seat in leaders else leaders

    def _group(self, table, cell):
        shown = numbers(table)
        return flood(cell, {plot for plot in shown if shown[plot] == shown[cell] and plot != table.scarecrow})

    def _unblocked(self, table):
        blocked = set(table.perches)
        if "G" in self.crows and (perch := table.perches[self.crows.index("G")]):
            blocked |= self._group(table, perch)
        return set(numbers(table)) - blocked

    def _open(self, table):
        return self._unblocked(table) - {table.scarecrow}

    def _affords(self, table, price):
        return price is not False and table.scores[0] >= price

    def _plays(self, table):
        hand, plays = table.hands[table.seat], []
        for card in set(hand):
            for cell in self._targets(table, card):
                after = self._place(with_hand(table, removed(hand, [card])), card, cell)
                plays.append((f"play {CARD_TEXTS[card]} {name(cell)}", after))
        for card in table.compost[:1]:
            for cell in self._targets(table, card):
                after = self._place(table._replace(compost=table.compost[1:]), card, cell)
                plays.append((f"compost {name(cell)}", after))
        if plays:
            return plays
        if not self.solitaire:
            return [("pass", discarding(table, hand)._replace(phase="crow"))]
        if not table.refresh_used and self._affords(table, self.powers["refresh"]):
            after = with_seeds(discarding(table, hand), -self.powers["refresh"])
            plays.append(("refresh", after._replace(perches=(None, None), refresh_used=True, phase="draw")))
        return [*plays, ("stop", ended(table))]

    def _targets(self, table, card):
        shown = numbers(table)
        if card == 1:
            return border(shown)
        wanted = numbers_meant(self.recycles[card]) if card in self.recycles else [card - 1]
        return [cell for cell in self._unblocked(table) if shown[cell] in wanted]

    def _place(self, table, card, cell):
        stacks = dict(table.stacks)
        if card in self.recycles:
            stack = stacks.pop(cell)
            spent = [card for card in stack if card in self.recycles and self.gourds_leave]
            table = table._replace(
                discard=added(table.discard, stack[len(spent) :]), set_aside=added(table.set_aside, spent)
            )
        stacks[cell] = (*stacks.get(cell, ()), card)
        return self._activate(table._replace(stacks=frozenset(stacks.items()), played=cell), cell)

    def _ability_on(self, table, cell):
        return self.abilities[dict(table.stacks)[cell][-1]]

    def seeds_of(self, table, cell):
        """What the top card on `cell` scores where it lies."""
        ability, shown = self._ability_on(table, cell), numbers(table)
        kind, measure = ability.get("ability", "count"), 0
        if kind == "sequence":
            measure = run_length(shown, cell, -1) + 1 + run_length(shown, cell, +1)
        elif kind == "copy":
            for plot in cells_chosen(table, cell, ability):
                if self._ability_on(table, plot).get("ability") not in ("move", "copy"):
                    measure = max(measure, self.seeds_of(table, plot))
        elif ability.get("each") and kind == "count":
            measure = measured(table, cells_chosen(table, cell, ability), ability.get("measure", "plots"))
        seeds = max(0, ability.get("base", 0) + ability.get("each", 0) * (measure // ability.get("per", 1)))
        return min(seeds, ability.get("most", seeds))

    def _activate(self, table, cell):
        shown, table = numbers(table), with_seeds(table, self.seeds_of(table, cell))
        if self._ability_on(table, cell).get("ability") == "move":
            table = table._replace(phase="move", activated=table.activated | {cell})
            if any(self._shifts(table)):
                return table
        if shown[table.played] == 8:
            return ended(table)
        phase = "scarecrow" if self.solitaire else "crow"
        return table._replace(phase=phase, scarecrow=None, activated=frozenset())

    def _shifts(self, table):
        for source in self._unblocked(table) - table.activated:
            rest = set(numbers(table)) - {source}
            for target in border(rest) - {source}:
                if flood(target, rest) == rest | {target}:
                    yield source, target

    def _gooligan_moves(self, table):
        for source, target in self._shifts(table):
            stacks = frozenset((target if cell == source else cell, stack) for cell, stack in table.stacks)
            scarecrow = target if table.scarecrow == source else table.scarecrow
            after = table._replace(stacks=stacks, scarecrow=scarecrow)
            yield f"move {name(source)} {name(target)}", self._activate(after, target)

    def _scarecrows(self, table):
        yield "no-scarecrow", self._fly(table, 0)
        for cell, price in numbers(table).items():
            if self.powers["scarecrow"] and cell not in table.perches and self._affords(table, price):
                yield (
                    f"scarecrow {name(cell)}",
                    self._fly(with_seeds(table, -price)._replace(scarecrow=cell), 0),
                )

    def _fly(self, table, crow, vacated=None):
        """The solitaire crows from `crow` on, until the player has a plot to choose."""
        if crow == 2:
            return table._replace(phase="discard", flying=0)
        letter, perch = self.crows[crow], table.perches[crow]
        if letter == "A":
            return self._land(table, crow, table.played if table.played in self._open(table) else perch)
        if letter == "S":
            return self._land(table, crow, vacated or perch)
        choices = self._choices(table, crow)
        if letter == "G" and not self._open(with_perch(table, crow, min(choices, default=perch))):
            return self._land(table, crow, None)
        if choices:
            return table._replace(phase="crow", flying=crow)
        if letter == "G":
            return self._land(table, crow, perch)
        return self._land(with_seeds(table, -2 if perch else 0), crow, None)

    def _land(self, table, crow, cell):
        vacated = table.perches[crow] if cell != table.perches[crow] else None
        return self._fly(with_perch(table, crow, cell), crow + 1, vacated)

    def _choices(self, table, crow):
        shown, perch = numbers(table), table.perches[crow]
        if self.crows[crow] == "G":
            groups = {cell: self._group(table, cell) for cell in shown if cell != table.scarecrow}
            ranks = {
                c: (len(group), shown[c]) for c, group in groups.items() if not group & set(table.perches)
            }
        elif perch is None:
            ranks = {cell: -shown[cell] for cell in self._open(table)}
        else:
            higher = [cell for cell in self._open(table) if shown[cell] > shown[perch]]
            ranks = {cell: shown[cell] if self.hungry_takes_highest else 0 for cell in higher}
        return [cell for cell in ranks if ranks[cell] == max(ranks.values())]

    def _crow_moves(self, table):
        if self.solitaire:
            for cell in self._choices(table, table.flying):
                yield f"crow {self.crows[table.flying]} {name(cell)}", self._land(table, table.flying, cell)
            return
        for crow in [table.seat] if self.players == 2 else [0, 1]:
            for cell in self._unblocked(table):
                after = with_perch(table, crow, cell)._replace(phase="discard")
                yield f"crow {self.crows[crow]} {name(cell)}", after

    def _discards(self, table):
        hand, each = table.hands[table.seat], self.powers["extra_discard"]
        for cards in {cards for count in range(4) for cards in combinations(hand, count)}:
            price = 0
            if self.solitaire and len(cards) > 1:
                price = each and each * (len(cards) - 1)
                if not self._affords(table, price):
                    continue
            text = " ".join(["discard", *map(CARD_TEXTS.get, cards)]) if cards else "keep"
            yield text, self._finish_turn(with_seeds(discarding(table, cards), -price))

    def _finish_turn(self, table):
        idle_turns = 0 if table.played else table.idle_turns + 1
        table = table._replace(turn=table.turn + 1, idle_turns=idle_turns, played=None, phase="draw")
        cannot_refill = self.solitaire and len(table.hands[0] + table.deck + table.discard) < 3
        if cannot_refill or idle_turns == 20 or table.turn == self.turn_limit:
            return ended(table)
        return self._after_draw(table)

    def _draws(self, table):
        if not table.deck:
            table = table._replace(deck=table.discard, discard=())
        for card in set(table.deck):
            after = with_hand(table, added(table.hands[table.seat], [card]))
            yield (
                f"draw {CARD_TEXTS[card]}",
                self._after_draw(after._replace(deck=removed(table.deck, [card]))),
            )

    def _after_draw(self, table):
        if len(table.hands[table.seat]) < 3 and (table.deck or table.discard):
            return table
        seat = (table.seat + 1) % self.players
        return table._replace(seat=seat, phase="deal" if table.phase == "deal" and seat else "play")


class TooBigError(Exception):
    pass


class Expectimax:
    """Expected final solitaire scores under best play. It remembers every table, and prunes nothing."""

    def __init__(self, oracle, most_tables):
        self.oracle, self.most_tables, self.values = oracle, most_tables, {}

    def value(self, table):
        if table.phase == "over":
            return table.scores[0]
        if table not in self.values:
            if len(self.values) >= self.most_tables:
                raise TooBigError
            values = {move: self.value(after) for move, after in self.oracle.options(table).items()}
            odds = self.oracle.odds(table)
            self.values[table] = sum(odds[m] * values[m] for m in odds) if odds else max(values.values())
        return self.values[table]

    def value_after(self, table, moves):
        for move in moves:
            table = self.oracle.options(table)[str(move)]
        return self.value(table)
