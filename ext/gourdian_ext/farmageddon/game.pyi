from gourdian_ext.core.game import Game

class FarmGame(Game):
    def __init__(self, rules: dict[str, object]) -> None: ...
