"""Records: a deal and its moves as text, read however people have typed or pasted them."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from functools import reduce

from oddeven.cards import DEAL_SIZE, DECK, Card, Deal, Suit
from oddeven.folding import folded
from oddeven.game import Game
from oddeven.moves import ALL_MOVES, Move, Pile
from oddeven.position import IllegalMoveError, PhrasedValueError
from oddeven.wording import Phrase, Plural, Quoted

MAX_RECORD_BYTES = 64 * 1024
TOO_LONG = Phrase("A record is at most {size} KiB; this is longer")(size=MAX_RECORD_BYTES // 1024)

CARDS = {card.code: card for card in DECK}
"""Every card, by its code."""

MOVES = {str(move): move for move in ALL_MOVES}
"""Every move, by its token."""

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "cdhs")
_FENCE = re.compile(r"```(?:(?!deal|moves)[a-z]{3,}[ \t]*$)?|`", re.MULTILINE)
_LABEL = re.compile(r"\b(deal|moves)[ \t]*:")


class NotationError(PhrasedValueError):
    """Text that cannot be read as a card, a move, a deal or a record. The message says where."""


def write_deal(deal: Deal) -> str:
    return " ".join(card.code for card in deal)


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def write_record(game: Game) -> str:
    lines = f"deal: {write_deal(game.deal)}", f"moves: {write_moves(game.moves)}"
    return "".join(textwrap.fill(line, 84, subsequent_indent="      ") + "\n" for line in lines)


def checkpoint(game: Game) -> dict[str, object]:
    """Returns the table at the game's end, ready for JSON."""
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


def read_record(record: str) -> Game:
    """Returns the game in a record, one step a move.

    Raises `NotationError` if it can't be read, and `IllegalMoveError` if it can't be played.
    """
    fields = _fields(record)
    game = Game(_deal(fields["deal"]))
    for number, token in enumerate(fields.get("moves", ()), start=1):
        if token not in MOVES:
            problem = Phrase("Move {number}, {typed}, is not a move: write 1 to 9, w, f or r")
            raise NotationError(problem(number=number, typed=Quoted(token)))
        try:
            game = game.take((MOVES[token],))
        except IllegalMoveError as error:
            # Translators: {why} is a sentence of its own.
            problem = Phrase("Move {number} ({move}) is illegal. {why}")
            raise IllegalMoveError(problem(number=number, move=token, why=error.phrase)) from None
    return game


def read_deal(text: str) -> Deal:
    """Returns the deal in 104 cards or in a whole record. Raises `NotationError`."""
    return _deal(_fields(text)["deal"])


def _fields(record: str) -> dict[str, list[str]]:
    if len(record.encode(errors="replace")) > MAX_RECORD_BYTES:
        raise NotationError(TOO_LONG)
    lines = folded(record).translate(_SUIT_LETTERS).splitlines()
    text = "\n".join(line.partition("#")[0] for line in lines)
    unlabelled, *labelled = _LABEL.split(_FENCE.sub(" ", text))
    fields: dict[str, list[str]] = {}
    for label, body in zip(labelled[::2], labelled[1::2], strict=True):
        if label in fields:
            # Translators: {label} is "deal" or "moves", which a record always has in English.
            problem = Phrase("“{label}:” stands twice, and a record holds one game")
            raise NotationError(problem(label=label))
        fields[label] = _tokens(body)
    if stray := _tokens(unlabelled):
        if "deal" in fields:
            # Translators: keep “deal:” in English.
            problem = Phrase("{typed} stands before “deal:”; start a comment with #")
            raise NotationError(problem(typed=Quoted(stray[0])))
        fields["deal"] = stray
    if "deal" not in fields:
        # Translators: keep “deal:” in English.
        raise NotationError(Phrase("There is no deal: a record starts with “deal:” and 104 cards"))
    return fields


def _tokens(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _deal(tokens: list[str]) -> Deal:
    cards: list[Card] = []
    for number, token in enumerate(tokens, start=1):
        card = CARDS.get(token.upper().replace("10", "T"))
        if card is None:
            problem = Phrase(
                "Card {number} of the deal, {typed}, is not a card: write it like 7S or TH"
            )
            raise NotationError(problem(number=number, typed=Quoted(token)))
        cards.append(card)
    if copies := _wrong_copies(cards):
        # Translators: {copies} is a list such as "3 of KD, 1 of AS".
        problem = Phrase("A deal is 104 cards, two of each; this one has {copies}")
        if len(cards) != DEAL_SIZE:
            # Translators: {copies} is a list such as "3 of KD, 1 of AS".
            problem = Plural(
                "A deal is 104 cards, two of each; this one has {count} card, with {copies}",
                "A deal is 104 cards, two of each; this one has {count} cards, with {copies}",
            )
        raise NotationError(problem(count=len(cards), copies=copies))
    return tuple(cards)


def _wrong_copies(cards: list[Card]) -> Phrase | None:
    """Names the first few cards that a deal doesn't have two of."""
    counts = Counter(cards)
    # Translators: how many copies of a card a wrong deal has, as in "3 of KD".
    wrong = [
        Phrase("{number} of {card}")(number=counts[c], card=c.code) for c in DECK if counts[c] != 2
    ]
    if not wrong:
        return None
    # Translators: two items of a list that has no "and".
    copies = reduce(lambda a, b: Phrase("{copies}, {next}")(copies=a, next=b), wrong[:4])
    # Translators: a list such as "3 of KD, 1 of AS" that was cut short.
    return Phrase("{copies} and more amiss")(copies=copies) if len(wrong) > 4 else copies
