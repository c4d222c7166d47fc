"""Why a move can't be made, or a typed one read. An error's sentence has no final full stop."""

from oddeven.wording import Phrase

NO_SUCH_MOVE = Phrase("{move} is not a move: write 1 to 9, w, f or r")
ALREADY_WON = Phrase("The game is over: it was won")
ALREADY_LOST = Phrase("The game is over: it was lost")
NOTHING_TO_UNDO = Phrase("There is nothing to undo")

REDEAL_FIRST = Phrase("The stock is empty: redeal to go through the waste again")
NOTHING_TO_TURN = Phrase("The stock is empty, and there is nothing left to turn")
REDEAL_USED = Phrase("The one redeal has been used")
STOCK_NOT_EMPTY = Phrase("The redeal comes when the stock is empty: it still holds {number}")
NOTHING_TO_REDEAL = Phrase("The waste is empty, so there is nothing to redeal")

WASTE_EMPTY = Phrase("The waste is empty")
SLOT_EMPTY = Phrase("Slot {slot} is empty")
# Translators: {other} and {pile} are "odd" and "even", one way round or the other.
PILE_WANTS = Phrase("{card} fits the {other} pile: the {pile} pile wants {wanted}")
# Translators: {other} and {pile} are "odd" and "even", one way round or the other.
PILE_COMPLETE = Phrase("{card} fits the {other} pile: the {pile} pile is complete")
# Translators: {suit} is "clubs", "diamonds", "hearts" or "spades".
SUIT_WANTS = Phrase("{card} has to wait: {suit} want {wanted}")
# Translators: {suit} is "clubs", "diamonds", "hearts" or "spades".
SUIT_WANTS_EITHER = Phrase("{card} has to wait: {suit} want {odd} or {even}")

# Translators: keep 7s and 10♥, and give the other examples in your own words for cards and places.
NOT_A_CARD = Phrase("{typed} is not a card: type it like 7s, 10♥, seven of spades, slot 3 or waste")
TWO_MEANINGS = Phrase("{typed} could mean {one} or {other}: write its rank and suit in full")
NO_SUCH_SLOT = Phrase(
    "There is no slot {slot}: slots run from 1 to 9. For a card, add its suit, like 10h"
)
OUT_OF_REACH = Phrase("{card} is not in the reserve or on top of the waste")
NOT_IN_SLOT = Phrase("{card} is not in slot {slot}")
NOT_ON_WASTE = Phrase("{card} is not on top of the waste")
