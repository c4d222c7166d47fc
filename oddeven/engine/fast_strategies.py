"""Fast copies of Greedy and Patient, on bitmasks, for checking whether they win.

Most shuffles are not of the grade that was asked for, and most boards can't offer Finish. Playing
each out through `Position` would be many times slower. The tests hold these to the same moves as
`oddeven.strategies`.
"""

from oddeven.engine.bitmasks import BEFORE, BITS, NUMBERS, RAISED, SUITS, WANTED, stages_of
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL, Move
from oddeven.position import Position


def winning_line(position: Position, *, patient: bool) -> tuple[Move, ...]:
    """Patient's moves, or else Greedy's, if they win from `position`; empty if they don't."""
    table = position.table
    reserve = {slot: NUMBERS[card] for slot, card in enumerate(table.reserve) if card}
    stock = [NUMBERS[card] for card in reversed(position.stock)]
    waste = [NUMBERS[card] for card in table.waste]
    stages, pass_number = list(stages_of(table.heights)), table.pass_number
    line: list[Move] = []
    wanted, playable = _what_fits(stages, reserve)
    while reserve:
        can_turn = stock or (waste and pass_number == 1)
        top_fits = waste and BITS[waste[-1]] & wanted
        if not playable:
            slot = None
        elif patient and top_fits:
            slot = next((slot for slot in playable if reserve[slot] == waste[-1]), None)
        elif patient and can_turn:
            slot = _slot_for(waste[-1], playable, reserve, stages, pass_number) if waste else None
        else:
            slot = playable[0]

        if slot is not None or top_fits:
            card = waste.pop() if slot is None else _refill(reserve, slot, waste or stock)
            stages[SUITS[card]] = RAISED[stages[SUITS[card]]][BITS[card]]
            wanted, playable = _what_fits(stages, reserve)
            line.append(PLAY_WASTE if slot is None else PLAY_SLOT[slot])
        elif stock:
            waste.append(stock.pop())
            line.append(FLIP)
        elif can_turn:
            stock, waste, pass_number = waste[::-1], [], 2
            line.append(REDEAL)
        else:
            return ()
    return tuple(line)


def _what_fits(stages: list[int], reserve: dict[int, int]) -> tuple[int, list[int]]:
    """The wanted cards, and the slots that hold one."""
    wanted = WANTED[stages[0]] | WANTED[stages[1]] | WANTED[stages[2]] | WANTED[stages[3]]
    return wanted, [slot for slot, card in reserve.items() if BITS[card] & wanted]


def _refill(reserve: dict[int, int], slot: int, source: list[int]) -> int:
    """Returns the card that was in `slot`."""
    if not source:
        return reserve.pop(slot)
    card, reserve[slot] = reserve[slot], source.pop()
    return card


def _slot_for(
    top: int, playable: list[int], reserve: dict[int, int], stages: list[int], pass_number: int
) -> int | None:
    """The slot that Patient would pull `top` into, if any."""
    held = pairs = 0
    for card in reserve.values():
        pairs |= held & BITS[card]
        held |= BITS[card]
    best, most_missing = None, len({reserve[slot] for slot in playable}) + pass_number - 1
    for slot in playable:
        bit, stage = BITS[reserve[slot]], stages[SUITS[top]]
        still_held = held & ~bit | pairs
        missing = (BEFORE[RAISED[stage].get(bit, stage)][top] & ~still_held).bit_count()
        if missing <= most_missing:
            best, most_missing = slot, missing - 1
    return best
