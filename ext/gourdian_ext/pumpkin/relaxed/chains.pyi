from gourdian_ext.pumpkin.game import PumpkinGame

class Chains:
    def __new__(cls, game: PumpkinGame, memory: int) -> Chains: ...
