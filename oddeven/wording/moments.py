"""Names for a table and for a press, made of what the board showed."""

from oddeven.moves import Move
from oddeven.table import Table
from oddeven.wording import Phrase


def name_of_table(table: Table) -> Phrase:
    """Every move changes one of the three figures, so no two tables of a game share a name."""
    name = Phrase("Pass {number}, stock {stock}, {score}/104")
    return name(number=table.pass_number, stock=table.stock_size, score=table.score)


def name_of_press(table: Table, move: Move) -> Phrase:
    """The choice that `move` made on `table`, as a label with no full stop."""
    if not table.waste:
        # Translators: names a press, and stands after a colon. So do the next three.
        played = Phrase("playing {card}")(card=table.card_for(move))
        return played if move.is_play else Phrase("turning a card")
    name = Phrase("taking {card}") if move.is_play else Phrase("leaving {card}")
    return name(card=table.waste_top)
