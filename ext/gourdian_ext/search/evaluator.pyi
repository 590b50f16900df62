from gourdian_ext.core.game import Game
from gourdian_ext.core.timeline import Timeline
from gourdian_ext.search.policy import Policy

class Evaluator:
    @property
    def game(self) -> Game: ...

class Rollout(Evaluator):
    def __init__(self, policy: Policy) -> None: ...

class ValueFunction(Evaluator):
    @property
    def unit(self) -> float: ...
    def judge(self, position: Timeline) -> float: ...
