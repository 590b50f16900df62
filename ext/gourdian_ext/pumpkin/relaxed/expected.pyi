from gourdian_ext.pumpkin.relaxed.ceilings import Ceilings
from gourdian_ext.pumpkin.relaxed.chains import Chains

class ExpectedLimit:
    def __new__(
        cls, ceilings: Ceilings, chains: Chains | None, memory: int, most_cards: int, uses_caps: bool
    ) -> ExpectedLimit: ...
