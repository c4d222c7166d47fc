"""Frames from real games: every move of one, and the main states by name."""

from dataclasses import replace

from oddeven.game import change_from
from oddeven.moves import FLIP, REDEAL
from oddeven.position import Position
from render import lettering, shapes, tiles
from render.frame import Deck, Frame, waits_for
from tests.recorded import LOST, WON


def frames_of(game):
    position = Position.dealt(game.deal)
    frames = [Frame(position.table)]
    for move in game.moves:
        change, position = change_from(position, (move,)), position.play(move)
        frames.append(Frame(position.table, change=change))
    return frames


def forget_what_was_drawn():
    for cached in (*vars(tiles).values(), *vars(shapes).values(), *vars(lettering).values()):
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()


def _busyness(frame):
    table = frame.table
    close = sum(bool(waits_for(table, card)) for card in table.reserve if card)
    return (
        len(table.waste) > 3 and bool(frame.change.refilled) and min(table.heights) > 0,
        min(len(table.reserve_plays()), 2) + min(close, 3),
    )


WINNING, LOSING = frames_of(WON), frames_of(LOST)
CROWDED = max(WINNING, key=_busyness)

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
    "gaps": next(f for f in WINNING if f.table.reserve.count(None) == 4),
    "won": WINNING[-1],
    "lost": LOSING[-1],
    "resigned": replace(CROWDED, ended_early=True),
}
