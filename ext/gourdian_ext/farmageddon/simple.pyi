from gourdian_ext.farmageddon.game import FarmGame
from gourdian_ext.search.policy import Policy

class SimplePolicy(Policy):
    def __init__(self, game: FarmGame) -> None: ...
