"""Farmageddon in plain Python, written from the rules alone. It shares no code or data with the engine.

Moves are their texts. Seats count from 0, except in those texts and in `position()`.
"""

from collections import Counter
from dataclasses import asdict, dataclass

NUMBERS = {
    "starting_money": 10,
    "starting_crops": 5,
    "starting_farmers": 2,
    "crops_drawn": 2,
    "hand_limit": 7,
    "farmer_price": 1,
    "bumper_bonus": 3,
    "manure_turns": 2,
    "offers_per_turn": 3,
}
CROPS = {
    "wheat": {"copies": 20, "compost": 1, "pays": 4, "subsidy": 1},
    "corn": {"copies": 18, "compost": 2, "pays": 7, "subsidy": 3},
    "melons": {"copies": 12, "compost": 3, "pays": 10, "subsidy": 5},
    "squash": {"copies": 10, "compost": 4, "pays": 15, "subsidy": 7},
}
FARMERS = {
    "thresher": 6,
    "manure": 5,
    "dust-bowl": 3,
    "subsidizer": 7,
    "worms": 5,
    "bumper": 5,
    "rotation": 3,
    "futures": 6,
}
CARDS = [*CROPS, *FARMERS]
SPACES = "abc"


@dataclass
class Plant:
    crop: str
    owner: int
    compost: int = 0
    worms: bool = False
    bumpers: int = 0
    planted_this_turn: bool = True


@dataclass
class Side:
    """What one player would hand over in a trade."""

    cards: Counter
    spaces: list
    money: int

    @classmethod
    def read(cls, words):
        return cls(
            Counter(word for word in words if word in CARDS),
            [word[-1] for word in words if word.startswith("space-")],
            sum(int(word[1:]) for word in words if word.startswith("$")),
        )


def read_offer(text):
    """The seat that it goes to, what is given and what is asked."""
    _, seat, *words = text.split()
    gives, asks = Side.read(words[: words.index("for")]), Side.read(words[words.index("for") + 1 :])
    common = min(gives.money, asks.money)
    gives.money -= common
    asks.money -= common
    return int(seat) - 1, gives, asks


class Oracle:
    def __init__(self, players, rules=None):
        rules = rules or {}
        self.numbers = {key: rules.get(key, value) for key, value in NUMBERS.items()}
        self.reshuffles = rules.get("reshuffle_farmers", True)
        self.has_last_harvests = rules.get("ending") == "last_harvests"
        self.crops = {crop: facts | rules.get("crops", {}).get(crop, {}) for crop, facts in CROPS.items()}
        farmers = FARMERS | {card.replace("_", "-"): n for card, n in rules.get("farmers", {}).items()}
        self.crop_deck = +Counter({crop: facts["copies"] for crop, facts in self.crops.items()})
        self.farmer_deck = +Counter(farmers)
        self.cards = self.crop_deck + self.farmer_deck
        self.seats = range(players)
        self.money = [self.numbers["starting_money"]] * players
        self.hands = [Counter() for _ in self.seats]
        self.loose = [0] * players
        self.plants = {}
        self.turn = 0
        self.manured_until = dict.fromkeys(SPACES, -1)  # the last turn of each space's Foul Manure
        self.last_farming_turn = -1
        self.last_finished_turn = [-1] * players
        self.gone, self.face_down = Counter(), Counter()
        self.seat, self.step = 0, 1
        self.composted, self.offers_made = False, 0
        self.offer = self.looking_at = None
        self.phase = "deal"
        hand = [self.crop_deck] * self.numbers["starting_crops"]
        hand += [self.farmer_deck] * self.numbers["starting_farmers"]
        self.draws = [(seat, deck) for seat in self.seats for deck in hand]

    @property
    def player(self):
        return self.draws[0][0] if self.draws else self.offer[0] if self.offer else self.seat

    @property
    def hand(self):
        return self.hands[self.seat]

    @property
    def others(self):
        return [seat for seat in self.seats if seat != self.seat]

    def winners(self):
        return tuple(s for s in self.seats if self.phase == "over" and self.money[s] == max(self.money))

    def odds(self):
        deck = self.draws[0][1] if self.draws else Counter()
        return {f"draw {card}": count / deck.total() for card, count in (+deck).items()}

    def need(self, plant):
        need = self.crops[plant.crop]["compost"]
        if not plant.worms:
            return need
        return 0 if need == 1 else need - need // 2

    def value(self, plant):
        return self.crops[plant.crop]["pays"] + plant.bumpers * self.numbers["bumper_bonus"]

    def open_spaces(self):
        return [space for space in SPACES if self.manured_until[space] < self.turn]

    def open_plants(self):
        return {space: self.plants[space] for space in self.open_spaces() if space in self.plants}

    def moves(self):
        """Every legal move but the offers."""
        if self.draws or self.phase == "over":
            return list(self.odds())
        if self.phase == "answer":
            return ["decline"] + ["accept"] * self._holds(self.offer[0], self.offer[2])
        if self.phase == "take":
            return [f"take {card}" for card in +self.hands[self.looking_at]]
        if self.phase == "close":
            return self._closing_moves()
        growing = self._growing_moves()
        closing = [] if growing and not self.composted else self._closing_moves()
        return growing + self._harvests() + self._farmer_moves() + closing

    def _growing_moves(self):
        crops = [crop for crop in CROPS if self.hand[crop]]
        empty = [space for space in self.open_spaces() if space not in self.plants]
        hungry = [space for space, plant in self.open_plants().items() if plant.compost < self.need(plant)]
        sources = crops + ["loose"] * bool(self.loose[self.seat])
        return [f"plant {crop} {space}" for crop in crops for space in empty] + [
            f"compost {source} {space}" for source in sources for space in hungry
        ]

    def _harvests(self):
        return [
            f"harvest {space}"
            for space, plant in self.open_plants().items()
            if plant.owner == self.seat and not plant.planted_this_turn and plant.compost >= self.need(plant)
        ]

    def _farmer_moves(self):
        plants = self.open_plants()
        targets = {
            "thresher": plants,
            "manure": self.open_spaces(),
            "dust-bowl": [""] * bool(plants),
            "subsidizer": [
                space
                for space, plant in plants.items()
                if plant.owner != self.seat and self.crops[plant.crop]["subsidy"] <= self.money[self.seat]
            ],
            "worms": [space for space, plant in plants.items() if not plant.worms],
            "bumper": plants,
            "rotation": [""],
            "futures": [seat + 1 for seat in self.others if self.hands[seat].total()],
        }
        return [f"{card} {target}".strip() for card in FARMERS if self.hand[card] for target in targets[card]]

    def _closing_moves(self):
        room = self.numbers["hand_limit"] - self.hand.total()
        if room < 0:
            return [f"discard {card}" for card in +self.hand]
        for_sale = self.farmer_deck.total() or (self.reshuffles and self._spent_farmers())
        can_buy = room and for_sale and self.money[self.seat] >= self.numbers["farmer_price"]
        return ["end", "buy"] if can_buy else ["end"]

    def _spent_farmers(self):
        lying = Counter(
            worms=sum(plant.worms for plant in self.plants.values()),
            bumper=sum(plant.bumpers for plant in self.plants.values()),
            manure=len(SPACES) - len(self.open_spaces()),
        )
        return Counter({card: self.gone[card] for card in FARMERS}) - lying

    def _holds(self, seat, side):
        return not side.cards - self.hands[seat] and side.money <= self.money[seat]

    def _may_trade(self):
        return self.phase == "play" and self.offers_made < self.numbers["offers_per_turn"]

    def allows(self, text):
        if not text.startswith("offer"):
            return text in self.moves()
        to, gives, asks = read_offer(text)
        owners = {space: plant.owner for space, plant in self.open_plants().items()}
        return (
            self._may_trade()
            and to in self.others
            and any(side.cards or side.spaces or side.money for side in (gives, asks))
            and all(owners.get(space) == self.seat for space in gives.spaces)
            and all(owners.get(space) == to for space in asks.spaces)
            and self._holds(self.seat, gives)
        )

    def menu(self):
        """The offers that are listed among the legal moves."""
        if not self._may_trade():
            return set()
        offers, held, purse = set(), list(+self.hand), self.money[self.seat]
        for to in self.others:
            trades = [(card, f"${price}") for card in held for price in (1, 3)]
            trades += [(f"${price}", card) for card in CARDS for price in (1, 3) if price <= purse]
            trades += [(card, other) for card in held for other in CARDS if other != card]
            for space, plant in self.open_plants().items():
                for price in {self.value(plant) // 2, self.value(plant) * 3 // 4} - {0}:
                    if plant.owner == self.seat:
                        trades.append((f"space-{space}", f"${price}"))
                    elif plant.owner == to and price <= purse:
                        trades.append((f"${price}", f"space-{space}"))
            offers |= {f"offer {to + 1} {gives} for {asks}" for gives, asks in trades}
        return offers

    def push(self, text):
        verb, *words = text.split()
        if verb in FARMERS:
            self._spend(verb, self.gone)
        if verb in ("plant", "compost", "harvest"):
            self.last_farming_turn = self.turn
        match verb, *words:
            case "draw", card:
                self._draw(card)
            case "plant", card, space:
                self.hand[card] -= 1
                self.plants[space] = Plant(card, self.seat)
            case "compost", source, space:
                if source == "loose":
                    self.loose[self.seat] -= 1
                else:
                    self._spend(source, self.face_down)
                self.plants[space].compost += 1
                self.composted = True
            case "harvest", space:
                self.money[self.seat] += self.value(self._uproot(space))
            case "thresher", space:
                plant = self._uproot(space)
                self.loose[plant.owner] += 2 if plant.compost else 1
            case "manure", space:
                self.manured_until[space] = self.turn + self.numbers["manure_turns"]
            case ("dust-bowl",):
                for space in self.open_plants():
                    self._uproot(space)
            case "subsidizer", space:
                plant = self.plants[space]
                self._hand_over(
                    self.seat, plant.owner, Side(Counter(), [], self.crops[plant.crop]["subsidy"])
                )
                plant.owner = self.seat
            case "worms", space:
                self.plants[space].worms = True
            case "bumper", space:
                self.plants[space].bumpers += 1
            case ("rotation",):
                self.step = -self.step
            case "futures", seat:
                self.phase, self.looking_at = "take", int(seat) - 1
            case "take", card:
                self._hand_over(self.looking_at, self.seat, Side(Counter([card]), [], 0))
                self.phase, self.looking_at = "play", None
            case "offer", *_:
                self.phase, self.offer = "answer", read_offer(text)
                self.offers_made += 1
            case ("accept" | "decline",):
                to, gives, asks = self.offer
                if verb == "accept":
                    self._hand_over(self.seat, to, gives)
                    self._hand_over(to, self.seat, asks)
                self.phase, self.offer = "play", None
            case ("buy",):
                if not self.farmer_deck.total():
                    self.farmer_deck = self._spent_farmers()
                    self.gone -= self.farmer_deck
                self.money[self.seat] -= self.numbers["farmer_price"]
                self.phase, self.draws = "buy", [(self.seat, self.farmer_deck)]
            case "discard", card:
                self._spend(card, self.gone)
                self.phase = "close"
            case ("end",):
                self._end_turn()
            case _:
                raise ValueError(text)

    def _spend(self, card, pile):
        self.hand[card] -= 1
        pile[card] += 1

    def _uproot(self, space):
        self.gone[self.plants[space].crop] += 1
        return self.plants.pop(space)

    def _hand_over(self, giver, taker, side):
        self.hands[giver] -= side.cards
        self.hands[taker] += side.cards
        self.money[giver] -= side.money
        self.money[taker] += side.money
        for space in side.spaces:
            self.plants[space].owner = taker

    def _draw(self, card):
        seat, deck = self.draws.pop(0)
        deck[card] -= 1
        self.hands[seat][card] += 1
        if self.draws:
            return
        if self.phase == "deal":
            self._start_turn()
        else:
            self.phase = "close" if self.phase == "buy" else "play"

    def _start_turn(self):
        self.draws = [(self.seat, self.crop_deck)] * min(self.numbers["crops_drawn"], self.crop_deck.total())
        self.phase = "draw" if self.draws else "play"

    def _end_turn(self):
        self.last_finished_turn[self.seat] = self.turn
        self.turn += 1
        self.composted, self.offers_made = False, 0
        for plant in self.plants.values():
            plant.planted_this_turn = False
        stalemate = min(self.last_finished_turn) > self.last_farming_turn
        if not self.crop_deck.total() and (
            stalemate or not (self.has_last_harvests or self._anyone_can_farm())
        ):
            self.phase = "over"
        else:
            self.seat = (self.seat + self.step) % len(self.seats)
            self._start_turn()

    def _anyone_can_farm(self):
        hungry = [plant for plant in self.plants.values() if plant.compost < self.need(plant)]
        return any(hand[crop] for hand in self.hands for crop in CROPS) or (hungry and any(self.loose))

    def position(self):
        """The lasting facts, in the shape of `samples.position_of`."""
        spaces = {space: {"manure": max(self.manured_until[space] - self.turn + 1, 0)} for space in SPACES}
        for space, plant in self.plants.items():
            spaces[space] |= asdict(plant) | {"owner": plant.owner + 1}
        return {
            "clockwise": self.step == 1 or len(self.seats) == 2,
            "players": [(self.money[s], +self.hands[s], self.loose[s]) for s in self.seats],
            "spaces": {space: {k: v for k, v in facts.items() if v} for space, facts in spaces.items()},
            "decks": (self.crop_deck.total(), self.farmer_deck.total()),
            "gone": self.gone,
            "face_down": self.face_down,
        }
