"""Moves in the past tense, with the cause of each payment, and why a game ended."""

from dataclasses import dataclass

from gourdian.errors import counted
from gourdian.games.farmageddon.narration import goods_in_words
from gourdian.games.farmageddon.pieces import SPACES, Card, read_card
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.model.presenter import Data, Told, listed


@dataclass(frozen=True)
class _Teller:
    """`table` is as the seat `reader` saw it before the move."""

    effect: Data
    table: Data
    rules: FarmRules
    reader: int

    def told(self, who: str) -> Told:
        effect = self.effect
        owners = [space["owner"] for space in self.table["spaces"] if space["space"] in self._spaces()]
        others = [effect.get(key) for key in ("looking_at", "from", "to")]
        involved = [*owners, *others, effect.get("offer", {}).get("from")]
        affects_reader = effect["seat"] != self.reader and self.reader in involved
        return Told(f"{who} {self._deed()}.", affects_reader, is_routine=effect["kind"] == "end")

    def _deed(self) -> str:
        effect = self.effect
        card = read_card(effect["card"]).called if effect.get("card") else ""
        crop = self._crop(effect["space"]) if "space" in effect else ""
        money = abs(effect["money"][effect["seat"] - 1]) if "money" in effect else 0
        match effect["kind"]:
            case "harvest":
                bonus = self._space(effect["space"])["bumpers"] * self.rules.numbers["bumper_bonus"]
                return (
                    f"harvested {crop}, for ${money}"
                    + f", ${bonus} of it from {Card.BUMPER.called}" * bool(bonus)
                )
            case "plant":
                return f"planted {card} on space {effect['space']}"
            case "compost":
                space = self._space(effect["space"])
                is_loose = "card" in effect and not card  # a card that was not seen has no key
                source = "loose compost" if is_loose else f"{card or 'a card'} face down"
                return f"put {source} on {crop} (compost {space['compost'] + 1} of {space['needs']})"
            case "thresher":
                owner = self._seat(self._space(effect["space"])["owner"])
                compost = f"{effect['loose_compost']} loose compost"
                return f"destroyed {crop} with {card}, which gave {compost} to {owner}"
            case "dust-bowl":
                return f"played {card}, which destroyed {listed(map(self._crop, effect['destroyed']))}"
            case "subsidizer":
                return f"played {card}, and bought {crop} for ${money}"
            case "manure":
                later = counted(self.rules.numbers["manure_turns"], "turn")
                return (
                    f"played {card} on {crop}, so that nobody can touch it in that turn or the next {later}"
                )
            case "worms":
                return f"played {card} on {crop}, so that it needs less compost"
            case "bumper":
                return f"played {card} on {crop}, so that it pays ${self.rules.numbers['bumper_bonus']} more"
            case "rotation":
                outcome = "which reversed the order of play" if effect["reverses"] else "to no effect"
                return f"played {card}, {outcome}"
            case "futures":
                return f"played {card}, and looked at {self._whose(effect['looking_at'])} hand"
            case "take":
                back = "a crop card" if effect["move"].endswith("crop") else "a Farmer card"
                return f"took {card or back} from {self._seat(effect['from'])}"
            case "buy":
                return f"bought a Farmer card for ${money}"
            case "discard":
                return f"discarded {card}"
            case "offer":
                return f"offered {self._seat(effect['to'])} {self._terms(effect)}"
            case "accept" | "decline" as kind:
                answer, offer = "accepted" if kind == "accept" else "declined", effect["offer"]
                return f"{answer} {self._whose(offer['from'])} offer of {self._terms(offer)}"
        return "ended the turn"

    def _spaces(self) -> list[str]:
        return [self.effect["space"]] if "space" in self.effect else self.effect.get("destroyed", [])

    def _space(self, letter: str) -> Data:
        space: Data = self.table["spaces"][SPACES.index(letter)]
        return space

    def _seat(self, seat: int) -> str:
        return "you" if seat == self.reader else "them" if seat == self.effect["seat"] else f"seat {seat}"

    def _whose(self, seat: int) -> str:
        return "your" if seat == self.reader else "their" if seat == self.effect["seat"] else f"seat {seat}'s"

    def _crop(self, letter: str) -> str:
        space = self._space(letter)
        if space["crop"] is None:
            return f"the empty space {letter}"
        return f"{self._whose(space['owner'])} {read_card(space['crop']).called} on space {letter}"

    def _terms(self, offer: Data) -> str:
        return " for ".join(goods_in_words(offer[side], self._crop) for side in ("gives", "asks"))


def retell(effect: Data, table: Data, rules: FarmRules, reader: int, who: str) -> Told:
    return _Teller(effect, table, rules, reader).told(who)


def why_over(table: Data) -> str:
    if len(table["quiet"]) == len(table["players"]):
        return (
            "The game ended because the crop deck was empty, and a whole round passed with nothing planted, "
            "composted or harvested."
        )
    return "The game ended because the crop deck was empty, and nobody could plant or compost."
