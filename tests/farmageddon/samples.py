"""Positions, rules and random games for the Farmageddon tests."""

import tomllib
from collections import Counter, defaultdict

import tomli_w

import gourdian
from tests.farmageddon.oracle import CARDS, CROPS, FARMERS, SPACES

PLAYERS = (2, 3, 4)


def decks(crops, farmers):
    """Rules with so many copies of each crop and each Farmer card, in the order of `CARDS`."""
    return {
        "crops": {crop: {"copies": n} for crop, n in zip(CROPS, crops, strict=True)},
        "farmers": {card.replace("-", "_"): n for card, n in zip(FARMERS, farmers, strict=True)},
    }


SHORT = decks((8, 6, 4, 3), (2, 1, 1, 2, 1, 1, 1, 3)) | {"starting_crops": 3}
NOSY = decks((8, 6, 4, 3), (2, 1, 0, 1, 1, 0, 1, 14)) | {"starting_crops": 3, "offers_per_turn": 5}


def random_rules(rng):
    rules = decks(
        [rng.choice([0, 5, 9]) for _ in range(3)] + [12], [rng.choice([0, 2, 4, 6]) for _ in range(7)] + [6]
    )
    for facts in rules["crops"].values():
        facts |= {"compost": rng.randint(1, 5), "pays": rng.randrange(20), "subsidy": rng.randrange(12)}
    return rules | {
        "starting_money": rng.choice([0, 2, 10, 40]),
        "starting_crops": rng.randint(1, 3),
        "starting_farmers": rng.randrange(3),
        "crops_drawn": rng.randint(1, 5),
        "hand_limit": rng.choice([1, 3, 7, 20]),
        "farmer_price": rng.randrange(4),
        "bumper_bonus": rng.randrange(6),
        "manure_turns": rng.randrange(5),
        "offers_per_turn": rng.randrange(5),
        "reshuffle_farmers": rng.random() < 0.5,
        "ending": rng.choice(["rulebook", "last_harvests"]),
    }


def farming_move(state, rng):
    """A kind of move and then a move of that kind, so that the many offers do not crowd out the rest."""
    kinds = defaultdict(list)
    for move in state.legal_moves():
        kinds[str(move).partition(" ")[0]].append(move)
    return rng.choice(rng.choice(list(kinds.values())))


def random_offer(oracle, rng):
    """An offer that is usually off the menu, and legal about half of the time."""
    to = rng.choice(oracle.others) if rng.random() < 0.9 else rng.randrange(4)

    def side(seat):
        held = list(oracle.hands[seat].elements()) if seat in oracle.seats else []
        words = rng.sample(held, min(len(held), rng.randrange(4)))
        words += [rng.choice(CARDS)] * (rng.random() < 0.15)
        for space in SPACES:
            owned = space in oracle.plants and oracle.plants[space].owner == seat
            words += [f"space-{space}"] * (rng.random() < (0.4 if owned else 0.03))
        words += [f"${rng.randrange(min(oracle.money[oracle.seat], 900) + 4)}"] * (rng.random() < 0.5)
        rng.shuffle(words)
        return " ".join(words) or "nothing"

    return f"offer {to + 1} {side(oracle.seat)} for {side(to)}"


def oracle_move(oracle, rng):
    """As `farming_move`, but any legal offer can come up."""
    if oracle.phase == "play" and rng.random() < 0.25 and oracle.allows(offer := random_offer(oracle, rng)):
        return offer
    kinds = defaultdict(list)
    for move in sorted(oracle.moves()):
        kinds[move.partition(" ")[0]].append(move)
    return rng.choice(rng.choice(list(kinds.values())))


def keys_of(position):
    return tomllib.loads(position.dumps())


def table_keys(text):
    """Without the rules, which would take most of the time to read."""
    return tomllib.loads(text.partition("\n[rules")[0])


def position_of(state):
    """The lasting facts of a state with nothing unknown."""
    return position_in(table_keys(state.dumps()))


def position_in(keys):
    return {
        "clockwise": keys["direction"] == "clockwise",
        "players": [(p["money"], Counter(p["hand"]), p.get("loose_compost", 0)) for p in keys["players"]],
        "spaces": keys["spaces"],
        "decks": (keys["crop_deck"], keys["farmer_deck"]),
        "gone": Counter(keys["gone"]),
        "face_down": Counter(keys["face_down"] or []),
    }


def cards_outside_the_decks(position):
    found = Counter(space["crop"] for space in position["spaces"].values() if "crop" in space)
    hands = [hand for _, hand, _ in position["players"]]
    for cards in (*hands, position["gone"], position["face_down"]):
        found.update(cards)
    return found


def crop(name, owner=1, compost=0, **more):
    return {"crop": name, "owner": owner, "compost": compost, **more}


def position_text(*hands, money=(10, 10, 10, 10), loose=(0, 0, 0, 0), **keys):
    """Seat 1 to move, with two players unless more hands are given. The keys a, b and c are the spaces."""
    players = [
        {"money": money[seat], "hand": hand.split(), "loose_compost": loose[seat]}
        for seat, hand in enumerate([*hands, *[""] * (2 - len(hands))])
    ]
    spaces = {space: keys.pop(space) for space in SPACES if space in keys}
    pile = {} if "crop_deck" in keys else {"face_down": 0}
    return tomli_w.dumps(
        {"game": "farmageddon", "seat": 1, "players": players, "spaces": spaces} | pile | keys
    )


def table(*hands, **keys):
    return gourdian.loads(position_text(*hands, **keys))


def last_harvests(*hands, **keys):
    """A table with no crop deck, where the game goes on though nobody can plant or compost."""
    return table(*hands, crop_deck=0, rules={"ending": "last_harvests"}, **keys)


def play(state, moves):
    """Make moves that are separated by commas. Draws that are not given take the first card that can come."""
    for move in moves.split(", "):
        while state.is_chance and not move.startswith("draw"):
            state.push(state.legal_moves()[0])
        state.push(move)
    while state.is_chance:
        state.push(state.legal_moves()[0])
    return state


def hand_of(state, seat):
    return Counter(keys_of(state)["players"][seat]["hand"])


def texts(moves):
    return [str(move) for move in moves]
