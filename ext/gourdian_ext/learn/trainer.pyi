from gourdian_ext.core.timeline import Timeline
from gourdian_ext.learn.network import Network
from gourdian_ext.search.budget import Budget

class Trainer:
    def __init__(self, network: Network, opening: Timeline, seed: int) -> None: ...
    def train(self, first_deal: int, games: int, rate: float, budget: Budget) -> tuple[int, float]: ...
