"""One file with an owner's cards and their fits, to give to other owners. Its contents are untrusted.

It is a zip archive with no compression. `deck.toml` comes first, and has the format and the game. The cards
are in `rules.toml`, and each fit is a weights file named after its crows or players.
"""

import io
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from gourdian.errors import GourdianError, RulesError, shown
from gourdian.formats.document import Section
from gourdian.formats.files import ZIP_SIGNATURE, check_size, decode_text
from gourdian.formats.outputs import OutputKind
from gourdian.games.catalogue import DRAFTS, choose_variants, game_of, rules_in_file
from gourdian.model.variant import Rules, Variant
from gourdian.model.weights import WeightsFile

FORMAT = 1
MAX_DECK_BYTES = 32_000_000

_HEAD, _RULES = "deck.toml", "rules.toml"
_FIRST_NAME = slice(30, 30 + len(_HEAD))  # where a zip archive has the name of its first member


def is_shared_deck(data: bytes) -> bool:
    """By its first bytes alone."""
    return data.startswith(ZIP_SIGNATURE) and data[_FIRST_NAME] == _HEAD.encode()


SHARED_DECK = OutputKind(
    "a file of shared cards", lambda stream: is_shared_deck(stream.read(_FIRST_NAME.stop))
)


def every_variant(game: type[Variant], rules: Rules) -> list[Variant]:
    """Each choice of players or crows that the rules have the cards for."""
    variants: list[Variant] = []
    for players in game.seat_counts:
        with suppress(RulesError):
            options = dict.fromkeys(game.create(rules, players).options, "all")
            variants += choose_variants(game.game, rules.overlay(), players=players, **options)
    return variants


@dataclass(frozen=True)
class Deck:
    game: type[Variant]
    rules: Rules
    fits: Mapping[Variant, WeightsFile]

    @classmethod
    def unpacked(cls, data: bytes, source: str) -> Self:
        """Raises unless every member is sound, so a bad file is refused before anything has changed."""
        members = _members(data, source)
        head = _section(members, _HEAD, source)
        if head.integer("format", 1, 10**9) > FORMAT:
            head.fail("format", f"this release reads shared cards up to format {FORMAT}; upgrade Gourdian")
        head.allow_only(("format", "game"))
        game = game_of(head, head.text("game"))
        rules = rules_in_file(game, _section(members, _RULES, source))
        variants = {_member_for(variant): variant for variant in every_variant(game, rules)}
        fits = {}
        for name in [name for name in members if name not in (_HEAD, _RULES)]:
            if (variant := variants.get(name)) is None:
                raise GourdianError(f"{source}: it holds {shown(name)}, which is no fit for these cards")
            fit = WeightsFile.read(f"{source}, {name}", variant, members[name])
            if fit.about.rules_hash != rules.hash or variant.label not in fit.about.labels:
                raise GourdianError(f"{source}, {name}: this fit was made for other cards, crows or players")
            fits[variant] = replace(fit, about=replace(fit.about, rules=rules.overlay()))  # the checked copy
        return cls(game, rules, fits)

    def packed(self) -> bytes:
        members = {
            _HEAD: f'format = {FORMAT}\ngame = "{self.game.game}"\n'.encode(),
            _RULES: DRAFTS[self.game.game](self.rules).text().encode(),
            **{_member_for(variant): fit.packed(variant) for variant, fit in self.fits.items()},
        }
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
            for name, data in members.items():
                archive.writestr(zipfile.ZipInfo(name), data)  # with no date, so equal decks give equal files
        check_size(stream.getvalue(), MAX_DECK_BYTES, "these cards and their fits", GourdianError)
        return stream.getvalue()


def _member_for(variant: Variant) -> str:
    return f"{variant.label}.npz"


def _members(data: bytes, source: str) -> dict[str, bytes]:
    check_size(data, MAX_DECK_BYTES, source, GourdianError)
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:  # zipfile has many kinds of fault
        listed = archive.infolist()
        is_plain = all(member.compress_type == zipfile.ZIP_STORED for member in listed)
        if is_plain and sum(member.compress_size for member in listed) <= len(data):
            members = {member.filename: archive.read(member) for member in listed}
            if len(members) == len(listed) and {_HEAD, _RULES} <= members.keys():
                return members
    raise GourdianError(f"{source}: this is not a file of shared cards, or it is damaged")


def _section(members: Mapping[str, bytes], name: str, source: str) -> Section:
    place = f"{source}, {name}"
    return Section.parse(decode_text(members[name], place, RulesError), place, RulesError)
