import math
from itertools import combinations

import pytest

from render.frame import Deck
from render.palette import SUIT_INKS, Ink, colours, ramp

PAPERS = (Ink.PAPER, Ink.PAPER_BURIED, Ink.PAPER_DIM)


def light(deck, ink, slate=False):
    """An ink's linear red, green and blue."""
    channels = (value / 255 for value in colours(deck, slate=slate)[3 * ink : 3 * ink + 3])
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def contrast(deck, one, other, slate=False):
    """The ratio of WCAG 2."""
    pair = (light(deck, ink, slate) for ink in (one, other))
    dark, bright = sorted(0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05 for r, g, b in pair)
    return bright / dark


@pytest.mark.parametrize("slate", [False, True])
@pytest.mark.parametrize("deck", Deck)
def test_suits_and_lettering_stand_out_by_lightness_alone(deck, slate):
    pairs = [(suit, paper) for suit in SUIT_INKS for paper in PAPERS]
    for ink in (Ink.CHALK, Ink.MUTED, Ink.GOLD, Ink.HINT, Ink.BURIED, Ink.MOVED):
        pairs += [(ink, Ink.FELT), (ink, Ink.TRAY)]
    least = 4.5 if deck is Deck.HIGH_CONTRAST else 3
    assert [pair for pair in pairs if contrast(deck, *pair, slate) < least] == []


def test_the_four_colours_differ_for_an_eye_that_cannot_tell_red_from_green():
    def seen(ink):
        red, green, blue = light(Deck.FOUR_COLOUR, ink)
        return ((0.29 * red + 0.71 * green) ** (1 / 2.2), blue ** (1 / 2.2))

    assert min(math.dist(seen(a), seen(b)) for a, b in combinations(SUIT_INKS, 2)) > 0.12


@pytest.mark.parametrize("deck", Deck)
def test_the_palette_leaves_its_last_place_for_the_replays_transparency(deck):
    assert len(colours(deck)) <= 3 * 255


def test_an_edge_has_the_same_steps_from_either_side():
    assert ramp(Ink.CHALK, Ink.FELT) == ramp(Ink.FELT, Ink.CHALK)[::-1]
