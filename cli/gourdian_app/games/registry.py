"""The only shared file that names a game."""

from gourdian.model import Variant
from gourdian_app.games.farmageddon.interface import FarmInterface
from gourdian_app.games.interface import GameInterface
from gourdian_app.games.pumpkin.interface import PumpkinInterface

INTERFACES: dict[str, GameInterface] = {one.game: one for one in (PumpkinInterface(), FarmInterface())}


def interface_of(variant: Variant) -> GameInterface:
    return INTERFACES[variant.game]
