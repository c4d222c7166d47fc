"""How deals, steps and ids are written in the database."""

import json
import secrets
from collections.abc import Sequence
from functools import lru_cache

from oddeven.cards import DECK, Deal
from oddeven.game import Game, Step
from oddeven.notation import CARDS, MOVES, write_moves
from oddeven.position import IllegalMoveError
from oddeven.review import Findings
from storage.database import Row

_TWO_DECKS = sorted(card.code for card in DECK * 2)


class UndecodableError(ValueError):
    """A stored value is not one that Oddeven writes."""


def new_id() -> int:
    """Random, so that no process has to ask for one, and a deleted game's never returns."""
    return secrets.randbits(62) + 1


@lru_cache(maxsize=1024)
def decode_deal(text: str) -> Deal:
    """Reads exactly what `write_deal` wrote. Raises `UndecodableError`."""
    codes = text.split(" ") if isinstance(text, str) else []
    if sorted(codes) != _TWO_DECKS:
        raise UndecodableError("the deal is not two decks")
    return tuple(map(CARDS.__getitem__, codes))


def decode_game(deal: str, steps: str) -> Game:
    """Raises `UndecodableError` unless the moves can be read and made."""
    game = Game(decode_deal(deal), decode_steps(steps))
    try:
        _ = game.position
    except IllegalMoveError as error:
        raise UndecodableError(f"its moves can't be made: {error}") from error
    return game


def encode_steps(steps: tuple[Step, ...]) -> str:
    """Moves as in a record, with a comma between one press and the next: ``1,f f f,w``."""
    return ",".join(map(_encode_step, steps))


def decode_steps(text: str) -> tuple[Step, ...]:
    """Raises `UndecodableError` on anything but moves."""
    if not isinstance(text, str):
        raise UndecodableError("the moves are not text")
    return tuple(map(_decode_step, text.split(","))) if text else ()


# Every press reads and writes its whole game, but there are few different steps: remembering them
# keeps a game's last press about as quick as its first.
_encode_step = lru_cache(maxsize=1024)(write_moves)


@lru_cache(maxsize=1024)
def _decode_step(text: str) -> Step:
    tokens = text.split(" ")
    if not MOVES.keys() >= set(tokens):
        raise UndecodableError("a move can't be read")
    return tuple(MOVES[token] for token in tokens)


def encode_findings(findings: Findings) -> str:
    return json.dumps(findings.as_data(), separators=(",", ":"))


def decode_findings(game: Game, rows: Sequence[Row]) -> Findings | None:
    """The review in `rows`. One that can't be read counts as none, as it can be made again."""
    try:
        return Findings.from_data(game, json.loads(rows[0][0]))
    except (LookupError, TypeError, ValueError):
        return None
