"""Why a deal or a record can't be read. An error's sentence has no final full stop."""

from oddeven.wording import Phrase, Plural

TOO_LONG = Phrase("A record is at most {size} KiB; this is longer")
# Translators: {label} is "deal" or "moves", which a record always has in English.
LABEL_TWICE = Phrase("“{label}:” stands twice, and a record holds one game")
# Translators: keep “deal:” in English.
STRAY_TEXT = Phrase("{typed} stands before “deal:”; start a comment with #")
# Translators: keep “deal:” in English.
NO_DEAL = Phrase("There is no deal: a record starts with “deal:” and 104 cards")

NOT_A_MOVE = Phrase("Move {number}, {typed}, is not a move: write 1 to 9, w, f or r")
# Translators: {why} is a sentence of its own.
ILLEGAL_MOVE = Phrase("Move {number} ({move}) is illegal. {why}")

NOT_A_CARD = Phrase("Card {number} of the deal, {typed}, is not a card: write it like 7S or TH")
# Translators: {copies} is a list such as "3 of KD, 1 of AS".
WRONG_CARDS = Phrase("A deal is 104 cards, two of each; this one has {copies}")
# Translators: {copies} is a list such as "3 of KD, 1 of AS".
WRONG_SIZE = Plural(
    "A deal is 104 cards, two of each; this one has {count} card, with {copies}",
    "A deal is 104 cards, two of each; this one has {count} cards, with {copies}",
)
# Translators: how many copies of a card a wrong deal has, as in "3 of KD".
COPIES = Phrase("{number} of {card}")
# Translators: a list such as "3 of KD, 1 of AS" that was cut short.
COPIES_AND_MORE = Phrase("{copies} and more amiss")
# Translators: two items of a list that has no "and".
COPIES_THEN = Phrase("{copies}, {next}")
