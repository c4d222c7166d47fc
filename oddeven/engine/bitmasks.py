"""Cards as small numbers and sets of cards as bitmasks, with the foundations as look-up tables.

Both foundations of a suit follow one cycle, A 3 5 7 9 J K 2 4 6 8 10 Q, the even one starting seven
places in. A card's *number* is ``13 * suit + its place in the cycle``, and its *bit* is
``1 << number``. A suit's *stage* is one number for the suit and the heights of its two foundations.
There are only 784 stages, so whatever a search asks about one is worked out here, once.
"""

from collections.abc import Sequence
from itertools import product

from oddeven.cards import Card, Suit
from oddeven.moves import Pile
from oddeven.table import FULL_PILE, RUNS

CARDS = tuple(Card(rank, suit) for suit in Suit for rank in RUNS[Pile.ODD])
"""The cards, indexed by number."""
NUMBERS = {card: number for number, card in enumerate(CARDS)}
BITS = tuple(1 << number for number in range(len(CARDS)))
SUITS = tuple(int(card.suit) for card in CARDS)

_STAGES = tuple(product(range(len(Suit)), range(FULL_PILE + 1), range(FULL_PILE + 1)))
_STAGE_OF = {heights: stage for stage, heights in enumerate(_STAGES)}
_RUNS = [[[NUMBERS[Card(rank, suit)] for rank in RUNS[pile]] for pile in Pile] for suit in Suit]
_EVEN_START = RUNS[Pile.ODD].index(RUNS[Pile.EVEN][0])

Raising = Sequence[dict[int, int]]
"""For each stage: the bit of a card that fits, and the stage once it is up."""


def stages_of(heights: Sequence[int]) -> tuple[int, ...]:
    """The four stages for a table's eight `heights`."""
    return tuple(_STAGE_OF[suit, heights[2 * suit], heights[2 * suit + 1]] for suit in Suit)


def _raised(suit: int, odd: int, even: int) -> dict[int, int]:
    raised: dict[int, int] = {}
    for height, pile in sorted(((odd, Pile.ODD), (even, Pile.EVEN))):
        if height < FULL_PILE:
            stage = _STAGE_OF[suit, odd + (pile is Pile.ODD), even + (pile is Pile.EVEN)]
            raised.setdefault(BITS[_RUNS[suit][pile][height]], stage)
    return raised


def _overtaken(suit: int, odd: int, even: int) -> int:
    odd_start = FULL_PILE - _EVEN_START
    if odd > even + _EVEN_START:
        odd, even = even + _EVEN_START, odd - _EVEN_START
    elif even > odd + odd_start:
        odd, even = even - odd_start, odd + odd_start
    return _STAGE_OF[suit, odd, even]


def _runs_before(suit: int, *heights: int) -> tuple[list[int], list[int]]:
    runs: list[list[int]] = [[] for _ in range(FULL_PILE)]
    for run, height in zip(_RUNS[suit], heights, strict=True):
        before = 0
        for card in run[height:]:
            runs[card % FULL_PILE].append(before)
            before |= BITS[card]
    ordered = [sorted(masks, key=int.bit_count) or [0] for masks in runs]
    # Repeated for each suit, so that a card's number indexes them as it is.
    return [masks[0] for masks in ordered] * 4, [masks[-1] for masks in ordered] * 4


RAISED: Raising = tuple(_raised(*heights) for heights in _STAGES)
"""The raising that the rules make: a card that fits both foundations goes to the shorter."""

WANTED = tuple(sum(raised) for raised in RAISED)
"""The cards that fit at each stage."""

FIRST_WANTED = tuple(next(iter(raised), 0) for raised in RAISED)
"""The card that the shorter foundation wants."""

CARDS_UP = tuple(odd + even for _, odd, even in _STAGES)

OVERTAKEN = tuple(_overtaken(*heights) for heights in _STAGES)
"""Each stage as it would be had the shorter foundation been given every card that both passed.

When one foundation is half the cycle taller, the other can come up behind it and want the same
card. It is better to let the shorter go ahead, as it has further to run, and so it can pay to
keep a card back from the taller. Granting that for free leaves the same cards up, and makes a game
that is never harder than the real one and in which the order of plays does not matter.
"""

RAISED_GENEROUSLY: Raising = tuple(
    {bit: OVERTAKEN[stage] for bit, stage in raised.items()} for raised in RAISED
)
"""`RAISED` with every stage `OVERTAKEN`. A game that this can't win, the rules can't either."""

_BEFORE = [_runs_before(*heights) for heights in _STAGES]
BEFORE = tuple(nearer for nearer, _ in _BEFORE)
"""``BEFORE[stage][card]``: the cards that must go up before `card`, on its nearer foundation."""
BEFORE_TWIN = tuple(further for _, further in _BEFORE)
"""`BEFORE` for the further foundation, where the second of a pair has to go."""
