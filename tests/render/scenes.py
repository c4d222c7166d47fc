"""Frames from real games: every move of one, and the main states by name."""

from dataclasses import replace

from oddeven.game import change_from
from oddeven.moves import FLIP, REDEAL
from oddeven.pacing import Pace, skip_stop
from oddeven.position import Position
from render import lessons, lettering, shapes, tiles
from render.frame import Deck, Frame
from tests.recorded import LOST, WON


def frames_of(game):
    position = Position.dealt(game.deal)
    frames = [Frame(position.table)]
    for move in game.moves:
        change, position = change_from(position, (move,)), position.play(move)
        stop = skip_stop(position.table, Pace.CLASSIC)
        frames.append(Frame(position.table, change=change, skip_stop=stop))
    return frames


def forget_what_was_drawn():
    for module in (lessons, lettering, shapes, tiles):
        for cached in vars(module).values():
            if hasattr(cached, "cache_clear"):
                cached.cache_clear()


def _busyness(frame):
    table = frame.table
    close = sum(0 < len(table.cards_before(card)) <= 2 for card in table.reserve if card)
    return (
        len(table.waste) > 3 and bool(frame.change.refilled) and min(table.heights) > 0,
        min(len(table.reserve_plays()), 2) + min(close, 3),
    )


WINNING, LOSING = frames_of(WON), frames_of(LOST)
CROWDED = max(WINNING, key=_busyness)
TWIN = next(f for f in WINNING if f.shows_twin and f.table.free_slots and len(f.table.waste) > 3)


def puzzle(waste, stock):
    """A second-pass table with so many cards left in its waste and its stock."""
    table = CROWDED.table
    cards = (*table.waste, *table.seen_stock)[: waste + stock]
    table = replace(table, waste=cards[:waste], seen_stock=cards[waste:], stock_size=stock)
    return Frame(table, shows_all=True)


SCENES = {
    "dealt": WINNING[0],
    "crowded": CROWDED,
    "four-colour": replace(CROWDED, deck=Deck.FOUR_COLOUR),
    "high-contrast": replace(CROWDED, deck=Deck.HIGH_CONTRAST),
    "no-highlights": replace(CROWDED, highlights=False),
    "hint-play": replace(CROWDED, hint=CROWDED.table.reserve_plays()[0]),
    "hint-flip": replace(WINNING[3], hint=FLIP),
    "hint-redeal": replace(next(f for f in LOSING if f.table.can_redeal), hint=REDEAL),
    "second-pass": next(f for f in LOSING if f.table.seen_stock and len(f.table.waste) == 3),
    "twin": TWIN,
    "skip-further": replace(CROWDED, skip_stop=9),
    "puzzle": replace(puzzle(5, 9), skip_stop=3),
    "gaps": next(f for f in WINNING if f.table.reserve.count(None) == 4),
    "won": WINNING[-1],
    "lost": LOSING[-1],
    "resigned": replace(CROWDED, ended_early=True),
}
