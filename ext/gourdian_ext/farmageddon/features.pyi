from gourdian_ext.farmageddon.game import FarmGame
from gourdian_ext.learn.features import Features

class FarmFeatures(Features):
    def __init__(self, game: FarmGame) -> None: ...
