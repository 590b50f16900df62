"""Small solitaire endgames, with the oracle's values for them."""

import random
import re
from contextlib import suppress
from functools import cache

import gourdian
from gourdian.games.pumpkin.grid import write_row
from tests.pumpkin.oracle import Expectimax, Oracle, TooBigError
from tests.pumpkin.samples import deck_of, position, random_rules, thrifty_move

MOST_TABLES, MOST_TABLES_FOR_A_GAMBLE = 1500, 6000
RULES = {
    "small-deck": lambda rng: deck_of(7, 4, 4, 2, 1, 1, 0, 1),
    "random": lambda rng: random_rules(rng, small=True),
    "gourds": lambda rng: random_rules(rng, gourds=True, small=True) | {"spent_gourds": "leave"},
    "returning-gourds": lambda rng: (
        random_rules(rng, gourds=True, small=True) | {"spent_gourds": "return", "turn_limit": 7}
    ),
}


def _last_states(crows, rules, rng, poor):
    """The last turns of a game that ran to the end of its cards or turns. If `poor`, seeds are short."""
    while True:
        state, texts = gourdian.new(crows=crows, rules=rules), []
        while not state.is_over:
            texts.append(state.dumps())
            state.push(move := thrifty_move(state, rng))
        if move != "stop" or rng.random() < 0.2:
            break
    if poor:
        texts = [re.sub(r"scores = .*", f"scores = [{index // 5 % 3}]", t) for index, t in enumerate(texts)]
    return map(gourdian.loads, reversed(texts))


@cache
def endgames(crows, rules_name, poor):
    """The oracle's search, and (state, table) from the end of a game back as far as that search reaches."""
    rng = random.Random(f"{crows} {rules_name} {poor}")
    rules = RULES[rules_name](rng)
    search, solved = Expectimax(Oracle(crows, rules=rules), MOST_TABLES), []
    for state in _last_states(crows, rules, rng, poor):
        table = search.oracle.read(state.dumps())
        try:
            search.value(table)
        except TooBigError:
            break
        solved.append((state, table))
    return search, solved


def _made_up_ending(crows, rng, scarecrow):
    """Eight plots and a few cards, under rules whose deck holds just those. The scarecrow multiplies the
    oracle's work, so with it the game is a turn shorter."""
    shown = [3, *rng.choices([1, 1, 2, 2, 3, 4, 5, 6], k=7)]
    left = rng.choices([2, 3, 4, 6, 7, 8], k=4 if scarecrow else 5)
    stacked = [card for top in shown[1:] for card in range(1, top + 1)]
    cards = [3, *stacked, *left]
    rules = random_rules(rng)
    rules["powers"]["scarecrow"] = scarecrow
    for card in range(1, 9):
        face = rules["cards"][str(card)]
        keeps_ability = face.get("ability") != "move"
        rules["cards"][str(card)] = (face if keeps_ability else {}) | {"copies": cards.count(card)}
    plots = list(map(str, shown))
    for crow, index in zip(crows, rng.sample(range(8), 2), strict=True):
        plots[index] += crow[0].upper()
    rows = "".join(map(write_row, (plots[:3], plots[3:6], [*plots[6:], "."])))
    phase = {"phase": "draw"} if scarecrow else {"phase": "discard", "played": "d4"}
    if min(cards.count(2), cards.count(3)) < 2:
        return _made_up_ending(crows, rng, scarecrow)
    return rules, position(rows, crows=crows, hand=left[:2], scores=[rng.randint(0, 4)], rules=rules, **phase)


@cache
def gamble(crows, scarecrow):
    """As `endgames`, with few seeds and a value that depends on the draw, which is rare at the end of a
    random game. The solver only sifts the candidates; the values come from the oracle alone."""
    rng = random.Random(f"{crows} {scarecrow}")
    for _ in range(200):
        rules, state = _made_up_ending(crows, rng, scarecrow)
        if round(gourdian.solve(state, nodes=10**6, memory=1).lower, 6).is_integer():
            continue
        oracle = Oracle(crows, rules=rules)
        search, states = Expectimax(oracle, MOST_TABLES_FOR_A_GAMBLE), []
        with suppress(TooBigError):
            search.value(oracle.read(state.dumps()))
            for move in state.legal_moves():
                states.append(state.copy())
                states[-1].push(move)
            return search, [(each, oracle.read(each.dumps())) for each in (*states, state)]
    raise AssertionError("the solver found no endgame that depends on the draw")
