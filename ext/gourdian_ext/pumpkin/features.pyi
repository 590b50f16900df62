from gourdian_ext.learn.features import Features
from gourdian_ext.pumpkin.game import PumpkinGame

class PumpkinFeatures(Features):
    def __init__(self, game: PumpkinGame) -> None: ...
