from gourdian_ext.pumpkin.game import PumpkinGame
from gourdian_ext.search.policy import Policy

class SimplePolicy(Policy):
    def __init__(self, game: PumpkinGame) -> None: ...
