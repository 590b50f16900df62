from gourdian_ext.pumpkin.game import PumpkinGame

class Chains:
    def __init__(self, game: PumpkinGame, memory: int) -> None: ...
