"""Play uniformly random games of Farmageddon, and check that each ends with its cards and money adding up.

    python benchmarks/random_farms.py --games 100000 --jobs 2

Game n has 2 + n % 3 players and is seeded by n, so `--first n --games 1` plays it again. Moves stay as the
engine's codes, because making a Move for every legal offer would take most of the time.
"""

import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from time import process_time

import click

import gourdian
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import CROPS, SPACES, Card
from gourdian_ext.farmageddon import describe

MOST_MOVES = 20_000  # far beyond any real game
BATCH = 500

# From the rulebook, and not from the engine's rules file.
COPIES = Counter(dict(zip(Card, (20, 18, 12, 10, 6, 5, 3, 7, 5, 5, 3, 6), strict=True)))
PAYS = dict(zip(CROPS, (4, 7, 10, 15), strict=True))
STARTING_MONEY, BUMPER_BONUS, FARMER_PRICE = 10, 3, 1


class Auditor:
    def __init__(self, players: int) -> None:
        self.players = players
        self.opening = gourdian.new("farmageddon", players=players)
        code = self.opening._variant.read_move
        self.harvests = {code(f"harvest {letter}"): place for place, letter in enumerate(SPACES)}
        self.draws = {card: code(f"draw {card.word}") for card in Card}
        self.buy = code("buy")

    def play(self, number: int) -> tuple[int, str | None]:
        """The length of a game, and what was wrong with it if anything."""
        rng, state, harvested = random.Random(number), self.opening.copy(), 0
        timeline = state._timeline
        for length in range(MOST_MOVES):
            if timeline.is_over:
                return length, self.audit(state, harvested)
            if timeline.is_chance:
                move = timeline.dealt_move(number)
            else:
                moves = timeline.legal_moves()
                move = rng.choice(moves) if moves else None
            if move in self.harvests:
                space = describe(timeline)[0]["spaces"][self.harvests[move]]  # far quicker than unpack
                if not space["crop"]:
                    return length, "an empty space can be harvested"
                harvested += PAYS[space["crop"]] + BUMPER_BONUS * space["bumpers"]
            if move is None or not timeline.push(move):
                return length, "it is stuck"
        return MOST_MOVES, "it does not end"

    def audit(self, state: gourdian.State, harvested: int) -> str | None:
        played = Counter(state._timeline.history())
        drawn = Counter({card: played[code] for card, code in self.draws.items()})
        if any(drawn[crop] != COPIES[crop] for crop in CROPS):
            return "the cards drawn are not those of the deck"
        on_table = unpack(state._timeline).known_cards()
        was_reshuffled = drawn.total() > COPIES.total()
        if on_table - COPIES or on_table - drawn or (on_table != drawn and not was_reshuffled):
            return "the cards on the table are not those drawn"
        money = STARTING_MONEY * self.players + harvested - FARMER_PRICE * played[self.buy]
        if sum(state.scores) != money or min(state.scores) < 0:
            return f"the players hold {state.scores}, but should share ${money}"
        return None


def play_batch(numbers: range) -> tuple[int, float, list[str]]:
    """The moves made, the processor time taken, and the faults found."""
    started, auditors = process_time(), [Auditor(players) for players in (2, 3, 4)]
    moves, faults = 0, []
    for number in numbers:
        length, fault = auditors[number % 3].play(number)
        moves += length
        if fault:
            faults.append(f"game {number}, move {length}: {fault}")
    return moves, process_time() - started, faults


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=100_000, show_default=True, help="Games to play.")
@click.option("--first", type=click.IntRange(0), default=0, help="The number of the first game.")
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True, help="Processes to play in.")
def main(games: int, first: int, jobs: int) -> None:
    numbers = range(first, first + games)
    batches = [numbers[start : start + BATCH] for start in range(0, games, BATCH)]
    if jobs == 1:
        results = list(map(play_batch, batches))
    else:
        with ProcessPoolExecutor(jobs) as pool:
            results = list(pool.map(play_batch, batches))
    moves, seconds, found = zip(*results, strict=True)
    faults = [fault for batch in found for fault in batch]
    for fault in faults:
        click.echo(fault, err=True)
    click.echo(
        f"{games:,} games, {sum(moves):,} moves, {len(faults):,} faults, {sum(seconds):.1f} CPU seconds"
    )
    raise SystemExit(1 if faults else 0)


if __name__ == "__main__":
    main()
