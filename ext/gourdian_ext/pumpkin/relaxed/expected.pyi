from gourdian_ext.pumpkin.relaxed.ceilings import Ceilings
from gourdian_ext.search.proofs import ProofTable

def value_table(memory: int) -> ProofTable: ...

class ExpectedLimit:
    def __init__(self, ceilings: Ceilings, values: ProofTable, most_cards: int, uses_caps: bool) -> None: ...
