"""Taking the games out of the file of a match, a tournament or a study."""

from collections.abc import Iterator
from dataclasses import dataclass

from gourdian.errors import GourdianError
from gourdian.formats.files import StrPath
from gourdian.formats.run_log import Fields, read_log
from gourdian.games.catalogue import RulesSource, choose_variant, game_named, variant_with_hash
from gourdian.games.positions import loads
from gourdian.matches.game_result import FORMAT, GameResult
from gourdian.model.record import Record, split_moves
from gourdian.model.variant import Variant


@dataclass(frozen=True)
class SavedGame:
    game: str
    options: dict[str, object]  # the game's own
    rules: dict[str, object] | None  # as a rules file; format 1 keeps only their hash
    rules_hash: str
    seats: tuple[str, ...]  # the agents' names
    result: GameResult

    def variant(self, rules: RulesSource = None) -> Variant | None:
        """`rules` are needed only if the file does not hold them, and they are not the shipped ones.
        None if they are not those that it was played by."""
        variant = choose_variant(
            self.game, self.rules if rules is None else rules, players=len(self.seats), **self.options
        )
        return variant_with_hash(variant, self.rules_hash)

    def record(self, rules: RulesSource = None) -> Record:
        if (variant := self.variant(rules)) is None:
            raise GourdianError("it was played by other rules; give those with --rules")
        start = self.result.start
        record = Record(variant, variant.opening()) if start is None else Record.at(loads(start))
        for move in split_moves(self.result.moves):
            record.push(move)
        return record


def read_games(path: StrPath) -> Iterator[SavedGame]:
    """In the order of the file's lines."""
    return read_log(path, "match", FORMAT, _saved_game)


def _saved_game(fields: Fields) -> SavedGame:
    settings = fields.get("match") or fields.get("tournament") or fields["study"]
    result, game = GameResult.from_fields(fields, len(settings["agents"])), game_named(settings["game"])
    options: Fields = {**settings, **fields.get("options", {})}  # before format 3, all lines share them
    return SavedGame(
        game=game.game,
        options={option: options.get(option) for option in game.option_values},
        rules={**fields["rules"]} if "rules" in fields else None,
        rules_hash=str(fields.get("rules_hash") or settings["rules"][result.fixture.seating[0]]),
        seats=tuple(str(name) for name, _ in zip(fields["seats"], result.scores, strict=True)),
        result=result,
    )
