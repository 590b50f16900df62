from gourdian_ext.pumpkin.relaxed.ceilings import Ceilings
from gourdian_ext.pumpkin.relaxed.chains import Chains

class ExpectedLimit:
    def __init__(
        self, ceilings: Ceilings, chains: Chains | None, memory: int, most_cards: int, uses_caps: bool
    ) -> None: ...
