"""Made-up positions under random rules whose deck holds just their cards. They reach corners that play
seldom does: crows off the table, few seeds, a stuck hand, and any card as a Gooligan."""

import random
from functools import cache
from itertools import count

from gourdian.games.pumpkin.grid import write_row
from tests.pumpkin.oracle import KINDS, LETTERS, Expectimax, Oracle, TooBigError
from tests.pumpkin.samples import REGIONS, position, random_ability, random_rules

COMPOST = [1, 1, 1, 2, 2, 3]
SEEDS = [0, 0, 1, 2, 3, 5, 9, 14, 60]


def random_shape(rng, size):
    cells = [(0, 0)]
    while len(cells) < size:
        (row, column), (down, right) = rng.choice(cells), rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if (row + down, column + right) not in cells:
            cells.append((row + down, column + right))
    return cells


def rows_of(words):
    """The patch that has these words, by (row, column). It is spaced as a saved one is, so that a column
    such as 1, 2, 3 is not suspected of being a drawing's row numbers."""
    rows, columns = (range(min(lines), max(lines) + 1) for lines in zip(*words, strict=True))
    return "/".join(write_row(words.get((row, column), ".") for column in columns).rstrip() for row in rows)


def made_up(crows, rng, cards, plots=(7, 8), movers=0.1, scarecrow=0.8, seedlings=0.3):
    """Rules, and the start of a turn with so many `cards` off the compost pile. The last three arguments
    are the chances that a card moves plots, that the scarecrow is allowed, and that Seedlings are left."""
    while True:
        numbers = [rng.randint(3, 7), *rng.choices([1, 1, 2, 2, 3, 4, 5, 6, 7], k=rng.randint(*plots) - 1)]
        if rng.random() < 0.25:  # large groups, for Greedy
            numbers[2:] = rng.choices(numbers[:2], k=len(numbers) - 2)
        wanted = [number + 1 for number in numbers] + list(range(1 + (rng.random() >= seedlings), 9))
        left, compost = rng.choices(wanted, k=cards), COMPOST[6 - rng.choice([0, 0, 0, 1]) :]
        deck = [card for top in numbers for card in range(1, top + 1)][2:] + left + compost
        if deck.count(1) >= 7 and min(deck.count(2), deck.count(3)) >= 2 and 14 <= len(deck) <= 80:
            break
    rules = random_rules(rng)
    rules["powers"]["scarecrow"] = rng.random() < scarecrow
    for card in range(1, 9):
        face = rules["cards"][str(card)]
        if rng.random() < movers:
            face = {"ability": "move", "base": rng.randint(0, 2)}
        elif face.get("ability") == "move" or (card == 5 and "ability" not in face):
            face = {"base": rng.choice([0, 0, 5])}
        rules["cards"][str(card)] = face | {"copies": deck.count(card)}
    words = list(map(str, numbers))
    marks = [*(crow[0].upper() for crow in crows), "*"]
    for mark, odds, plot in zip(marks, (0.85, 0.85, 0.3), rng.sample(range(len(words)), 3), strict=True):
        words[plot] += mark * (rng.random() < odds)
    state = position(
        rows_of(dict(zip(random_shape(rng, len(words)), words, strict=True))),
        crows=crows,
        hand=left[:3],
        discard=left[3 : 3 + rng.choice([0, 0, 1, 2])],
        compost=compost,
        scores=[rng.choice(SEEDS)],
        refresh_used=rng.random() < 0.2,
        corner=f"{rng.choice(LETTERS)}{rng.randint(1, 26)}",
        rules=rules,
    )
    return rules, state


def ending_at_the_floor(crows, rng):
    """Next to no seeds, and several copies of a card that scores little and by where it lies. Hungry starts
    high, so that it soon leaves, and whether its fine is forgiven can turn on the order of the copies."""
    while True:
        card = rng.choice([2, 3, 4, 6, 7])
        numbers = [
            rng.randint(max(card, 3), 7),
            *[card - 1] * rng.randint(2, 4),
            *rng.choices(range(1, 8), k=4),
        ]
        left = [card] * rng.randint(2, 4) + rng.choices([1, card + 1, 5, 8, 8, 8], k=rng.randint(1, 3))
        deck = [each for top in numbers for each in range(1, top + 1)][2:] + left
        if deck.count(1) >= 7 and min(deck.count(2), deck.count(3)) >= 2 and len(left) >= 3:
            break
    rules = random_rules(rng)
    rules["powers"]["scarecrow"] = rng.random() < 0.5
    for each in range(1, 9):
        face = {"each": rng.choice([1, 1, 2]), "where": rng.choice(REGIONS), "which": rng.choice([*KINDS])}
        face = rng.choice([face, face, face, {"ability": "sequence"}, random_ability(rng) | {"base": 0}])
        is_mover = each == 5 and rng.random() < 0.3
        face = {"ability": "move"} if is_mover else face if each == card else {"base": rng.choice([0, 0, 1])}
        rules["cards"][str(each)] = face | {"copies": deck.count(each)}
    words = list(map(str, numbers))
    highest = max(range(len(numbers)), key=numbers.__getitem__)
    other = rng.choice([plot for plot in range(len(numbers)) if plot != highest])
    for crow in crows:
        words[highest if crow == ("hungry" if "hungry" in crows else crows[0]) else other] += crow[0].upper()
    rng.shuffle(words)
    rows = rows_of(dict(zip(random_shape(rng, len(words)), words, strict=True)))
    return rules, position(rows, crows=crows, hand=left[:3], scores=[rng.choice([0, 0, 0, 1])], rules=rules)


def ending_with_geometry(crows, rng):
    """Few plots, and cards that score by runs, neighbours and groups or move plots, so that sketches have
    links to record and to break. Seeds are often short."""
    while True:
        numbers = [rng.randint(3, 6), *rng.choices([1, 2, 2, 3, 3, 4, 5, 5, 6], k=rng.randint(6, 7))]
        shown, left, compost = list(numbers), [], COMPOST[6 - rng.choice([0, 0, 1]) :]
        for _ in range(rng.randint(3, 5)):
            plot = rng.randrange(len(shown))
            shown[plot] = min(shown[plot] + 1, 7)
            left.append(1 if rng.random() < 0.1 else shown[plot])
        left += [8, 8]
        deck = [card for top in numbers for card in range(1, top + 1)][2:] + left + compost
        if deck.count(1) >= 7 and min(deck.count(2), deck.count(3)) >= 2:
            break
    rules, mover = random_rules(rng), rng.choice([0, 3, 4, 5, 5, 5, 8, 1])
    for card in range(1, 9):
        counted = {"each": rng.randint(1, 2), "which": rng.choice([*KINDS, "any", "any"])}
        faces = [{"ability": "sequence"}, counted | {"where": "adjacent"}, counted | {"where": "group"}]
        face = rng.choice([*faces, *faces[:2], random_ability(rng)])
        if face.get("ability") != "move":
            face = face | rng.choice([{}, {}, {}, {"per": 2}, {"most": 5}])
        face = {"ability": "move", "base": rng.randint(0, 1)} if card == mover else face
        rules["cards"][str(card)] = face | {"copies": deck.count(card)}
    words = list(map(str, numbers))
    for mark, plot in zip([*(crow[0].upper() for crow in crows), "*"], rng.sample(range(7), 3), strict=True):
        words[plot] += mark * (rng.random() < (0.3 if mark == "*" else 0.85))
    cells = rng.choice([random_shape(rng, len(words)), [divmod(plot, 3) for plot in range(len(words))]])
    rows, keys = rows_of(dict(zip(cells, words, strict=True))), {"compost": compost, "rules": rules}
    rng.shuffle(left)
    return rules, position(rows, crows=crows, hand=left[:3], scores=[rng.choice(SEEDS)], **keys)


def small_ending(crows, rng):
    """One that plain expectimax has a fair chance to finish."""
    cards, scarecrow, movers = rng.choice([(3, 1, 0.4), (4, 1, 0), (4, 0, 0.1), (5, 0, 0)])
    return made_up(crows, rng, cards, movers=movers, scarecrow=scarecrow, seedlings=0.15)


@cache
def solved_endings(crows, number=4, most_tables=1000):
    """(state, true value), from the start of several endings and from further down a line of each."""
    solved, endings = [], 0
    for seed in count():
        rng = random.Random(f"{crows} {seed}")
        rules, state = small_ending(crows, rng)
        search = Expectimax(Oracle(crows, rules=rules), most_tables)
        table = search.oracle.read(state.dumps())
        try:
            search.value(table)
        except TooBigError:
            continue
        if len(search.values) < 10:
            continue
        for _ in range(5):
            if not state.is_over:
                solved.append((state.copy(), search.value(table)))
                move, table = rng.choice(sorted(search.oracle.options(table).items(), key=lambda o: o[0]))
                state.push(move)
        if (endings := endings + 1) == number:
            return solved
    raise AssertionError
