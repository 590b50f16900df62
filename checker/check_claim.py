"""Check a claim that `gourdian solve --save-record` wrote, with none of Gourdian's code.

    python check_claim.py FILE

It needs only Python 3.11. It replays the game by the rules that the claim states, checks the draws against
the deal, and proves the count ceiling of a claim about all deals, which takes some seconds. It exits
with 0 if it finds no fault, with 1 if it finds one, and with 2 if it cannot read the file.

It is meant to be read beside the manual's pages on rules and proofs, so it is plain rather than quick.
"""

import hashlib
import json
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any

Cell = tuple[int, int]  # a column and a row; both wrap round after 26
Counts = tuple[int, ...]  # how many plots show each number; [0] is unused
Perches = tuple[int, int]  # the number under each crow, or 0 off the table
Keys = dict[str, Any]

COLOURS = {"any": range(1, 9), "orange": (2, 4, 6, 8), "white": (3, 5, 7), "colorless": (1,)}
SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
CROWS = ("aggressive", "greedy", "hungry", "shy")
GOURDS = ("crook", "ghost")
COMPOST = (1, 1, 1, 2, 2, 3)
OPENING = {"scores": [0], "hands": [[]], "discard": [], "compost": list(COMPOST), "refresh_used": False}
OPENING |= {"set_aside": [], "turn": 0, "draws": 0}
FINE = 2


class ClaimError(Exception):
    """The claim is false."""


def require(is_true: object, fault: str) -> None:
    if not is_true:
        raise ClaimError(fault)


# The real game.


def cell_named(name: str) -> Cell:
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


def around(cell: Cell, steps: list[Cell] = SIDES) -> set[Cell]:
    return {((cell[0] + across) % 26, (cell[1] + down) % 26) for across, down in steps}


def joined(start: Cell, cells: Iterable[Cell]) -> set[Cell]:
    """`start`, and those of `cells` that a path through `cells` joins to it."""
    group, rest = {start}, set(cells)
    while more := {near for cell in group for near in around(cell) & rest} - group:
        group |= more
    return group


def groups_of(cells: set[Cell]) -> set[frozenset[Cell]]:
    return {frozenset(joined(cell, cells)) for cell in cells}


def seeds_at(face: Keys, measure: int) -> int:
    seeds = max(face["base"] + face.get("each", 0) * (measure // face.get("per", 1)), 0)
    return int(min(seeds, face.get("most", seeds)))


def numbers_of(which: Any) -> Any:
    return COLOURS[which] if isinstance(which, str) else which


def dealt_card(deal: int, draws: int, deck: Counter[str]) -> str:
    """A deal is a SplitMix64 stream. Its next number picks a card from the deck, which is sorted."""

    def mix(bits: int) -> int:
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    number = mix((mix(deal) + (draws + 1) * 0x9E3779B97F4A7C15) % 2**64)
    return sorted(deck.elements())[(number >> 32) * deck.total() >> 32]


class Game:
    """It plays a record's moves, and refuses any that is illegal. Cards are strings, like "4" or "crook"."""

    def __init__(self, file: Keys) -> None:
        self.claim, self.rules, self.crows = file["claim"], file["claim"]["rules"], file["crows"]
        require(self.crows in map(list, combinations(CROWS, 2)), "the crows are not a pair, in their order")
        self.moves = [move for line in file.get("moves", "").splitlines() for move in line.split(", ")]
        self.made, self.draws, self.turns = 0, file.get("draws", 0), file.get("turn", 0)
        self.order = self.claim.get("order", "").split()
        require(("deal" in self.claim) == (self.claim["objective"] == "known_deal"), "the deal is not stated")
        self.number: dict[Cell, int] = {}
        self.perch: dict[str, Cell | None] = dict.fromkeys(self.crows)
        self.scarecrow: Cell | None = None
        left, top = cell_named(file.get("corner", "d4"))
        for row, line in enumerate(file["patch"].splitlines()):
            for column, word in enumerate(line.split()):
                if word != ".":
                    cell = (left + column) % 26, (top + row) % 26
                    self.number[cell] = int(word[0])
                    self.perch |= {crow: cell for crow in self.crows if crow[0].upper() in word}
                    self.scarecrow = cell if "*" in word else self.scarecrow
        self.bottom = {cell_named(name): str(card) for name, card in file.get("bottoms", {}).items()}
        self.hand, self.discard = Counter(map(str, file["hands"][0])), Counter(map(str, file["discard"]))
        self.compost, self.score = list(map(str, file["compost"])), file["scores"][0]
        self.refresh_used = file["refresh_used"]
        if file.get("phase", "play") not in ("deal", "draw", "play") or "?" in self.hand + self.discard:
            raise ValueError("this checker needs a record that starts between turns, with every card known")
        deck = Counter({card: face["copies"] for card, face in self.rules.items() if isinstance(face, dict)})
        has_gourds = any(gourd in deck for gourd in GOURDS)
        bottoms = {"3", *GOURDS} if has_gourds else set()
        require(set(self.bottom.values()) <= bottoms, "a plot starts from a card that cannot start one")
        deck.update([] if has_gourds else ["1", "2"])  # one plot started from a 3
        used = [*self.compost, *map(str, file.get("set_aside", []))]
        deck.subtract(
            self.hand + self.discard + Counter(used + [c for p in self.number for c in self.stack(p)])
        )
        require(min(deck.values()) >= 0, "the position has more cards than the rules")
        self.deck = +deck

    def stack(self, cell: Cell) -> list[str]:
        bottom = self.bottom.get(cell, "1")
        return [bottom, *map(str, range(4 if bottom == "3" else 2, self.number[cell] + 1))]

    def face(self, cell: Cell) -> Any:
        return self.rules[self.stack(cell)[-1]]

    def take(self, *verbs: str) -> list[str]:
        """The words of the next move. It raises StopIteration at the end of the record."""
        if self.made == len(self.moves):
            raise StopIteration
        self.made += 1
        words: list[str] = self.moves[self.made - 1].split()
        self.legal(words[0] in verbs)
        return words

    def legal(self, is_true: object) -> None:
        require(is_true, f"move {self.made}, {self.moves[self.made - 1]!r}, is illegal")

    def pay(self, price: int | bool) -> None:
        self.legal(price is not False and price <= self.score)
        self.score -= price

    def play_to_the_end(self) -> None:
        while True:
            self.draw()
            if not self.targets():
                if self.take("stop", "refresh") == ["stop"]:
                    return
                self.legal(not self.refresh_used)
                self.pay(self.rules["refresh"])
                self.refresh_used, self.perch = True, dict.fromkeys(self.crows)
                self.hand, self.discard = Counter(), self.discard + self.hand
                continue
            played = self.play_card()
            if 8 in self.number.values():
                return
            self.fly_crows(played)
            cards = Counter(self.take("keep", "discard")[1:])
            self.legal(cards <= self.hand)
            for _ in range(cards.total() - 1):
                self.pay(self.rules["extra_discard"])
            self.hand, self.discard, self.turns = self.hand - cards, self.discard + cards, self.turns + 1
            if (self.hand + self.deck + self.discard).total() < 3 or self.turns == self.rules.get(
                "turn_limit"
            ):
                return

    def draw(self) -> None:
        while self.hand.total() < 3:
            is_claimed = self.made >= self.claim["first_move"]
            if not self.deck:
                self.deck, self.discard = self.discard, Counter()
            card = self.take("draw")[1]
            self.legal(self.deck[card])
            if is_claimed and "deal" in self.claim:
                require(
                    card == dealt_card(self.claim["deal"], self.draws, self.deck), "a draw is not the deal's"
                )
            elif is_claimed and self.order:
                is_deck = Counter(self.order) == self.deck
                require(is_deck and card == self.order.pop(0), "a draw is not in the order stated")
            elif is_claimed:
                require(len(self.deck) == 1 or self.claim["objective"] == "best_deal", "a draw is chance")
            self.deck, self.draws = self.deck - Counter([card]), self.draws + 1
            self.hand[card] += 1

    def alike(self, number: int) -> set[Cell]:
        """The plots that could be in a group of Greedy's."""
        return {cell for cell, shown in self.number.items() if shown == number and cell != self.scarecrow}

    def unblocked(self) -> set[Cell]:
        greedy = self.perch.get("greedy")
        group = joined(greedy, self.alike(self.number[greedy])) if greedy else set()
        return set(self.number) - group - set(self.perch.values())

    def targets(self) -> set[tuple[str, Cell]]:
        """Each card that can be played, with each cell that it can go on."""
        empty = {near for cell in self.number for near in around(cell)} - set(self.number)
        plays = set()
        for card in [*self.hand, *self.compost[:1]]:
            below = numbers_of(self.rules[card]["recycles"]) if card in GOURDS else [int(card) - 1]
            cells = empty if card == "1" else {c for c in self.unblocked() if self.number[c] in below}
            plays |= {(card, cell) for cell in cells}
        return plays

    def play_card(self) -> Cell:
        targets, words = self.targets(), self.take("play", "compost")
        self.legal(self.hand[words[1]] if words[0] == "play" else self.compost)
        card, cell = words[1] if words[0] == "play" else self.compost.pop(0), cell_named(words[-1])
        self.legal((card, cell) in targets)
        self.hand -= Counter([card] * (words[0] == "play"))
        if card in GOURDS:
            stack = self.stack(cell)
            self.discard.update(stack[1:] if stack[0] in GOURDS and "turn_limit" not in self.rules else stack)
            self.bottom[cell] = card
        self.number[cell] = 1 if card in GOURDS else int(card)
        self.score += self.seeds(cell)
        active, activated = cell, {cell}
        while self.face(active)["ability"] == "move" and (moves := self.relocations(activated)):
            source, active = map(cell_named, self.take("move")[1:])
            self.legal((source, active) in moves)
            self.number[active] = self.number.pop(source)
            if source in self.bottom:
                self.bottom[active] = self.bottom.pop(source)
            self.scarecrow = active if self.scarecrow == source else self.scarecrow
            self.score += self.seeds(active)
            activated.add(active)
        return cell

    def relocations(self, activated: set[Cell]) -> set[tuple[Cell, Cell]]:
        moves = set()
        for source in self.unblocked() - activated:
            rest = set(self.number) - {source}
            for target in {near for cell in rest for near in around(cell)} - set(self.number):
                if joined(target, rest) >= rest:
                    moves.add((source, target))
        return moves

    def seeds(self, cell: Cell) -> int:
        face = self.face(cell)
        if face["ability"] == "sequence":
            return seeds_at(face, self.run(cell, -1) + self.run(cell, 1) - 1)
        if not face.get("each"):
            return seeds_at(face, 0)
        which, others = face["which"], set(self.number) - {cell}
        if which == "empty":
            return seeds_at(face, len(self.region(cell, face["where"], set()) - others))
        if which == "crow":
            matching = {plot for plot in self.number if plot in self.perch.values()}
        else:
            matching = {plot for plot, shown in self.number.items() if shown in numbers_of(which)}
        chosen = self.region(cell, face["where"], matching) & matching - {cell}
        chosen |= matching & {cell} if face.get("include_self") else set()
        if face["ability"] == "copy":
            copied = [self.seeds(p) for p in chosen if self.face(p)["ability"] not in ("copy", "move")]
            return seeds_at(face, max(copied, default=0))
        numbers, groups = [self.number[plot] for plot in chosen], groups_of(chosen)
        measures = {
            "plots": len(numbers),
            "numbers": len(set(numbers)),
            "sum": sum(numbers),
            "highest": max(numbers, default=0),
            "lowest": min(numbers, default=0),
            "commonest": max(Counter(numbers).values(), default=0),
            "groups": len(groups),
            "largest_group": max(map(len, groups), default=0),
        }
        return seeds_at(face, measures[face.get("measure", "plots")])

    def run(self, cell: Cell, step: int) -> int:
        onward = [near for near in around(cell) if self.number.get(near) == self.number[cell] + step]
        return 1 + max((self.run(near, step) for near in onward), default=0)

    def region(self, cell: Cell, where: str, matching: set[Cell]) -> set[Cell]:
        column, row = ({plot for plot in self.number if plot[axis] == cell[axis]} for axis in (0, 1))
        return {
            "adjacent": around(cell),
            "diagonal": around(cell, CORNERS),
            "surrounding": around(cell, SIDES + CORNERS),
            "row": row,
            "column": column,
            "lines": row | column,
            "group": joined(cell, matching),
            "apart": set(self.number) - around(cell),
            "patch": set(self.number),
        }[where]

    def fly_crows(self, played: Cell) -> None:
        words, vacated = self.take("no-scarecrow", "scarecrow"), None
        self.scarecrow = cell_named(words[1]) if words[0] == "scarecrow" else None
        if self.scarecrow:
            self.legal(
                self.rules["scarecrow"] and self.scarecrow in set(self.number) - {*self.perch.values()}
            )
            self.pay(self.number[self.scarecrow])
        for crow in self.crows:
            start, open_plots = self.perch[crow], self.unblocked() - {self.scarecrow}
            if crow == "aggressive":
                self.perch[crow] = played if played in open_plots else start
            elif crow == "shy":
                self.perch[crow] = vacated or start
            elif crow == "hungry":
                self.fly_hungry(start, open_plots)
            else:
                self.fly_greedy()
            vacated = start if self.perch[crow] != start else None

    def land(self, crow: str, choices: set[Cell]) -> None:
        _, letter, name = self.take("crow")
        self.legal(letter == crow[0].upper() and cell_named(name) in choices)
        self.perch[crow] = cell_named(name)

    def fly_hungry(self, start: Cell | None, open_plots: set[Cell]) -> None:
        numbers = hungry_numbers(
            self.rules, self.number[start] if start else 0, map(self.number.get, open_plots)
        )
        if numbers:
            self.land("hungry", {cell for cell in open_plots if self.number[cell] in numbers})
        elif start:
            self.perch["hungry"], self.score = None, max(self.score - FINE, 0)

    def fly_greedy(self) -> None:
        groups = [group for number in range(1, 8) for group in groups_of(self.alike(number))]
        free = {g: (len(g), self.number[min(g)]) for g in groups if not g & {*self.perch.values()}}
        choices = {cell for group, rank in free.items() if rank == max(free.values()) for cell in group}
        if choices:
            self.perch["greedy"] = min(choices)
        if not self.unblocked() - {self.scarecrow}:
            self.perch["greedy"] = None
        elif choices:
            self.land("greedy", choices)


def hungry_numbers(rules: Keys, start: int, open_numbers: Iterable[Any]) -> list[int]:
    """The numbers that Hungry may move to from the number `start`, which is 0 off the table."""
    higher = sorted({number for number in open_numbers if number > start})
    return higher[:1] if start == 0 else higher[-1:] if rules["hungry_crow"] == "highest" else higher


# The count relaxation, in which the player also picks the order of the deck.


def has_credit(face: Keys) -> bool:
    """Whether this checker can bound the face by counts: it gains from a run, or from plots by number."""
    by_plots = face.get("measure", "plots") == "plots" and face.get("which") not in ("crow", "empty")
    return face["ability"] != "copy" and face.get("each", 0) >= 0 and by_plots


class Relaxation:
    def __init__(self, rules: Keys, crows: list[str]) -> None:
        self.rules, self.crows = rules, crows
        self.faces = {card: rules[str(card)] for card in range(1, 9) if str(card) in rules}
        for name in ("own_credit", "plays", "landings", "crowless_gain"):
            setattr(self, name, cache(getattr(self, name)))

    def own_credit(self, counts: Counts, card: int) -> int:
        """No patch with these counts gives the card more."""
        face = self.faces[card]
        if face["ability"] == "sequence":
            low = max(number for number in range(card + 1) if not counts[number])
            high = min(number for number in range(card, 10) if number == 9 or not counts[number])
            return seeds_at(face, high - low - 1)
        if not face.get("each"):
            return seeds_at(face, 0)
        numbers = numbers_of(face["which"])
        others = sum(counts[number] for number in numbers) - (card in numbers)
        room = {"adjacent": 4, "diagonal": 4, "surrounding": 8, "apart": sum(counts) - 2}
        others = min(others, room.get(face["where"], others))
        return seeds_at(face, others + (face["include_self"] and card in numbers))

    def credit(self, counts: Counts, card: int, perches: Perches) -> int:
        """A chain may activate every Gooligan that has no crow, and ends at one other such plot."""
        if self.faces[card]["ability"] != "move":
            return self.own_credit(counts, card)
        free = {number: counts[number] - perches.count(number) for number in self.faces}
        movers = [number for number, face in self.faces.items() if face["ability"] == "move"]
        last = [self.own_credit(counts, number) for number in free if free[number] and number not in movers]
        return sum(self.faces[number]["base"] * free[number] for number in movers) + max(last, default=0)

    def plays(self, counts: Counts, compost: tuple[int, ...]) -> list[tuple[int, Counts, tuple[int, ...]]]:
        """Each card that has a plot to go on, with the counts and the compost pile after it."""
        pool = {
            card: face["copies"] - sum(counts[card:]) + (card < 3) - compost.count(card)
            for card, face in self.faces.items()
        }
        if sum(pool.values()) < 3:
            return []
        sources = [(card, compost) for card in pool if pool[card]] + [(c, compost[1:]) for c in compost[:1]]
        return [
            (card, tuple(n + (i == card) - (0 < i == card - 1) for i, n in enumerate(counts)), rest)
            for card, rest in sources
            if card == 1 or counts[card - 1]
        ]

    def crowless_gain(self, counts: Counts, compost: tuple[int, ...]) -> int:
        """The most that could be gained if there were no crows."""
        gains = [
            self.credit(after, card, (0, 0)) + (0 if card == 8 else self.crowless_gain(after, rest))
            for card, after, rest in self.plays(counts, compost)
        ]
        return max(gains, default=0)

    def landings(self, counts: Counts, perches: Perches, card: int, may_leave: bool) -> dict[Perches, int]:
        """Each way for the crow phase to end, with the price of the cheapest scarecrow that allows it."""
        found: dict[Perches, int] = {}
        for price in range(8 if self.rules["scarecrow"] else 1):
            spare = counts[price] - perches.count(price)
            unguarded = tuple(n - (0 < number == price) for number, n in enumerate(counts))
            # The scarecrow is on the plot that was played on, or on another with its number.
            for played in [0] * (price == card) + [card] * (price == 0 or spare > (price == card)):
                for first, moved in self.flights(0, unguarded, perches, played, may_leave):
                    if self.crows[1] == "shy":
                        seconds = [(perches[0] if moved and perches[0] else perches[1], True)]
                    else:
                        seconds = list(self.flights(1, unguarded, (first, perches[1]), played, may_leave))
                    for second, _ in seconds:
                        found.setdefault((first, second), price)
        return found

    def flights(
        self, crow: int, counts: Counts, perches: Perches, played: int, may_leave: bool
    ) -> Iterator[tuple[int, bool]]:
        """Each number that the crow may end on, and whether it has moved. `counts` leaves out the scarecrow's
        plot. Greedy's group may or may not block the other plots of its number."""
        free = {number: counts[number] - perches.count(number) for number in range(1, 8)}
        greedy = perches[self.crows.index("greedy")] if "greedy" in self.crows else 0
        if self.crows[crow] == "aggressive":
            yield from [(played, True)] * (played > 0) + [(perches[crow], False)] * (played in (0, greedy))
        elif self.crows[crow] == "hungry":
            for blocked in {0, greedy}:
                open_numbers = [number for number in free if free[number] > 0 and number != blocked]
                yield from ((n, True) for n in hungry_numbers(self.rules, perches[crow], open_numbers) or [0])
        else:
            best_sure = max((n for n in free if counts[n] and n not in perches), default=0)
            yield from ((n, True) for n in free if free[n] >= 2 or (free[n] == 1 and n >= best_sure))
            yield from [(perches[crow], False)] * (best_sure == 0) + [(0, True)] * may_leave

    def reaches(self, target: int) -> bool:
        """Turn by turn, it keeps the best score in each state. It drops a state that could not reach the
        target even with no crows."""
        layer = {((0, 4, 0, 1, 0, 0, 0, 0, 0), COMPOST): {((1, 1), False): 0}}
        while layer:
            following: Any = defaultdict(dict)
            for (counts, compost), states in layer.items():
                unused = [score for (_, refresh_used), score in states.items() if not refresh_used]
                if unused and self.rules["refresh"] is not False and max(unused) >= self.rules["refresh"]:
                    refreshed = max(unused) - self.rules["refresh"]
                    states[(0, 0), True] = max(states.get(((0, 0), True), 0), refreshed)
                for card, after, rest in self.plays(counts, compost):
                    least = target - (0 if card == 8 else self.crowless_gain(after, rest))
                    for state, score in self.turns(states, counts, card, after, least):
                        if score >= target:
                            return True
                        if score > following[after, rest].get(state, -1):
                            following[after, rest][state] = score
            layer = following
        return target <= 0

    def turns(self, states: Any, counts: Counts, card: int, after: Counts, least: int) -> Iterator[Any]:
        """The states and scores after a play of `card`, if the score is at least `least`."""
        hungry = self.crows.index("hungry") if "hungry" in self.crows else None
        may_leave = max(after) >= sum(after) - 2
        capped = tuple(min(n, 5) for n in after)  # no crow can tell five plots of a number from more
        for (perches, refresh_used), before in states.items():
            score = before + self.credit(after, card, perches)
            if score < least or (card > 1 and counts[card - 1] == perches.count(card - 1)):
                continue
            if card == 8:
                yield None, score
                continue
            for landing, price in self.landings(capped, perches, card, may_leave).items():
                fine = FINE if hungry is not None and perches[hungry] and not landing[hungry] else 0
                if price <= score and (left := max(score - price - fine, 0)) >= least:
                    yield (landing, refresh_used), left


# The claim.


def check(file: Keys) -> Iterator[str]:
    claim, game, is_over = file["claim"], Game(file), True
    is_for_all_deals = claim["objective"] == "best_deal"
    plots = {(4, 4): 3} | dict.fromkeys(around((4, 4)), 1)
    is_opening = (game.number, [*game.perch.values()], game.scarecrow) == (plots, [(3, 4), (5, 4)], None)
    is_opening &= all(file.get(key, value) == value for key, value in OPENING.items())
    is_opening &= game.bottom in ({}, {(4, 4): "3"}) and claim["first_move"] == 0
    require(is_opening or not is_for_all_deals, "the game does not start from the opening")
    require(0 <= claim["first_move"] <= len(game.moves), "the record is shorter than first_move")
    start = f"move {claim['first_move']} of a record that starts with {game.score} seeds"
    yield f"The claim is for {' and '.join(game.crows)}, from {'the opening' if is_opening else start}."
    yield "Taken on trust: that these are the rules that you mean."
    yield from (f"  {key} = {json.dumps(value)}" for key, value in game.rules.items() if key != "hash")
    try:
        game.play_to_the_end()
    except StopIteration:
        is_over = False
    require(game.made == len(game.moves), "the record goes on after the end of the game")
    require(game.score == claim["score"], f"the game scores {game.score}, not {claim['score']}")
    require(is_over or (claim["objective"] == "known_order" and not game.order), "the game is not finished")
    require(claim["lower"] == game.score or not is_over, "the lower bound is not the game's score")
    require(claim["lower"] <= claim["upper"], "the lower bound is above the upper")
    yield f"Checked: from that start the draws follow the deal, and all the moves legally score {game.score}."
    unsigned = file | {"claim": {key: value for key, value in claim.items() if key != "checksum"}}
    digest = hashlib.sha256(json.dumps(unsigned, sort_keys=True).encode()).hexdigest()
    require(digest[:16] == claim["checksum"], "the checksum is wrong")
    yield "Checked: the checksum is right."
    if not is_over:
        yield f"Not checked: that best play expects {claim['lower']} or more after the reshuffle."

    relaxation, ceiling = Relaxation(claim["rules"], file["crows"]), claim.get("ceiling")
    can_bound = all(map(has_credit, relaxation.faces.values())) and not any(g in game.rules for g in GOURDS)
    if is_for_all_deals and ceiling is not None and can_bound:
        if claim["certificate"]["proof"] == "the count relaxation":
            ceiling = min(ceiling, claim["upper"])
        require(not relaxation.reaches(int(ceiling) + 1), f"the count relaxation allows more than {ceiling}")
        yield f"Checked: by the count relaxation, no order of the deck allows more than {ceiling}."
        if ceiling <= claim["upper"]:
            return
    yield f"Not checked: the upper bound of {claim['upper']}, by {claim['certificate']['proof']}."


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__)
        return 2
    try:
        for line in check(tomllib.loads(Path(arguments[0]).read_text(encoding="utf-8-sig"))):
            print(line, flush=True)
    except ClaimError as fault:
        print(f"The claim does not hold: {fault}.")
        return 1
    except (AttributeError, LookupError, OSError, TypeError, ValueError) as fault:
        print(f"{arguments[0]} cannot be read as a claim: {fault!r}", file=sys.stderr)
        return 2
    print("No fault was found.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
