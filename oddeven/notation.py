"""Records: a deal and its moves as text, read however people have pasted or saved them."""

import codecs
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import reduce

from oddeven.cards import DEAL_SIZE, DECK, Card, Deal, Suit
from oddeven.game import Game
from oddeven.moves import ALL_MOVES, Move, Pile
from oddeven.position import IllegalMoveError, PhrasedValueError
from oddeven.wording import Phrase, Quoted
from oddeven.wording import records as words

MAX_RECORD_BYTES = 64 * 1024

CARDS = {card.code: card for card in DECK}
"""Every card, by its code."""

MOVES = {str(move): move for move in ALL_MOVES}
"""Every move, by its token."""

_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤❤", "cdhscdhsh")
_FENCE = re.compile(r"```(?:(?!deal|moves)[a-z]{3,}[ \t]*$)?|`", re.MULTILINE)
_LABEL = re.compile(r"\b(deal|moves)[ \t]*:")


class NotationError(PhrasedValueError):
    """Text that cannot be read as a card, a move, a deal or a record. The message says where."""


def plain(text: str) -> str:
    """`text` in lower case, with letters for suit symbols and no invisible characters."""
    text = unicodedata.normalize("NFKC", text).lower().translate(_SUIT_LETTERS)
    return "".join(
        char for char in text if char not in "\ufe0e\ufe0f" and unicodedata.category(char) != "Cf"
    )


def write_deal(deal: Deal) -> str:
    return " ".join(card.code for card in deal)


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def write_record(game: Game) -> str:
    lines = f"deal: {write_deal(game.deal)}", f"moves: {write_moves(game.moves)}"
    return "".join(textwrap.fill(line, 84, subsequent_indent="      ") + "\n" for line in lines)


def checkpoint(game: Game) -> dict[str, object]:
    """The table at the game's end, ready for JSON."""
    table = game.table
    return {
        "after": len(game.moves),
        "reserve": [card and card.code for card in table.reserve],
        "waste": write_deal(table.waste),
        "stock": table.stock_size,
        **{str(pile): {suit.letter: table.height(suit, pile) for suit in Suit} for pile in Pile},
        "redeals_left": table.redeals_left,
        "legal": [str(move) for move in table.legal_moves()],
        "status": table.status.value,
    }


def read_record(record: str | bytes) -> Game:
    """The game in a record, one step a move.

    Raises `NotationError` if it can't be read, and `IllegalMoveError` if it can't be played.
    """
    fields = _fields(record)
    game = Game(_deal(fields["deal"]))
    for number, token in enumerate(fields.get("moves", ()), start=1):
        if token not in MOVES:
            raise NotationError(words.NOT_A_MOVE(number=number, typed=Quoted(token)))
        try:
            game = game.take((MOVES[token],))
        except IllegalMoveError as error:
            illegal = words.ILLEGAL_MOVE(number=number, move=token, why=error.phrase)
            raise IllegalMoveError(illegal) from None
    return game


def read_deal(text: str) -> Deal:
    """The deal in 104 cards or in a whole record. Raises `NotationError`."""
    return _deal(_fields(text)["deal"])


def _fields(record: str | bytes) -> dict[str, list[str]]:
    size = len(record if isinstance(record, bytes) else record.encode(errors="replace"))
    if size > MAX_RECORD_BYTES:
        raise NotationError(words.TOO_LONG(size=MAX_RECORD_BYTES // 1024))
    text = plain(decode_text(record) if isinstance(record, bytes) else record)
    text = "\n".join(line.partition("#")[0] for line in text.splitlines())
    unlabelled, *labelled = _LABEL.split(_FENCE.sub(" ", text))
    fields: dict[str, list[str]] = {}
    for label, body in zip(labelled[::2], labelled[1::2], strict=True):
        if label in fields:
            raise NotationError(words.LABEL_TWICE(label=label))
        fields[label] = _tokens(body)
    if stray := _tokens(unlabelled):
        if "deal" in fields:
            raise NotationError(words.STRAY_TEXT(typed=Quoted(stray[0])))
        fields["deal"] = stray
    if "deal" not in fields:
        raise NotationError(words.NO_DEAL)
    return fields


def decode_text(data: bytes) -> str:
    """A text file's contents, in whichever encoding an editor saved it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")  # what Notepad calls ANSI


def _tokens(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _deal(tokens: list[str]) -> Deal:
    cards: list[Card] = []
    for number, token in enumerate(tokens, start=1):
        card = CARDS.get(token.upper().replace("10", "T"))
        if card is None:
            raise NotationError(words.NOT_A_CARD(number=number, typed=Quoted(token)))
        cards.append(card)
    if copies := _wrong_copies(cards):
        phrase = words.WRONG_CARDS if len(cards) == DEAL_SIZE else words.WRONG_SIZE
        raise NotationError(phrase(count=len(cards), copies=copies))
    return tuple(cards)


def _wrong_copies(cards: list[Card]) -> Phrase | None:
    """The first few cards that a deal doesn't have two of."""
    counts = Counter(cards)
    wrong = [words.COPIES(number=counts[c], card=c.code) for c in DECK if counts[c] != 2]
    if not wrong:
        return None
    copies = reduce(lambda first, then: words.COPIES_THEN(copies=first, next=then), wrong[:4])
    return words.COPIES_AND_MORE(copies=copies) if len(wrong) > 4 else copies
