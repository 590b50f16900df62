# States and moves to and from plain Python values, which have the fields of the structs.
#
# From its siblings: FarmGame, Farm, Knowledge, owes_compost, and the encodings of moves and offers.

from gourdian_ext.core cimport Frame, Move, Timeline
from gourdian_ext.enums.farmageddon cimport Kind


def encode_move(int kind, int card, int target) -> int:
    return encode(<Kind>kind, card, target)


def decode_move(Move move) -> tuple[int, int, int]:
    return <int>kind_of(move), card_of(move), target_of(move)


def pack_offer(Offer offer) -> int:
    return encode_offer(&offer)


def unpack_offer(Move move) -> dict[str, object]:
    cdef Offer offer
    decode_offer(move, &offer)
    return offer


def build(FarmGame game not None, Farm farm, knowledge: list[object], int draws) -> Timeline:
    """A timeline at a position that the caller has validated."""
    cdef Timeline timeline = Timeline(game)
    cdef Frame* frame = timeline.now()
    (<Farm*>&frame.state)[0] = farm
    for seat in range(game.seats):
        (<Knowledge*>&frame.memories[seat])[0] = knowledge[seat]
    game.recall(&frame.state, frame.memories)
    frame.draws = draws
    return timeline


def describe(Timeline timeline not None) -> tuple[dict[str, object], list[object], int]:
    """The last three arguments of `build`."""
    cdef FarmGame game = timeline.game
    cdef Frame frame = timeline.now()[0]
    knowledge = [(<Knowledge*>&frame.memories[seat])[0] for seat in range(game.seats)]
    return (<Farm*>&frame.state)[0], knowledge, frame.draws


def phase_of(Timeline timeline not None) -> int:
    return (<const Farm*>&timeline.now().state).phase


def has_compost_duty(Timeline timeline not None) -> bool:
    cdef FarmGame game = timeline.game
    return owes_compost(&game.rules, <const Farm*>&timeline.now().state)
