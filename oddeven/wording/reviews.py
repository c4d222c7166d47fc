"""What a review says decided a game, and what made the chance to win fall."""

from oddeven.wording import Phrase, Plural

WON_SAFELY = Phrase("You won, and the game was never in real danger.")
WON_FROM_BEHIND = Phrase("You won, although your chance was once as low as {chance}.")
STOPPED = Phrase("The game stopped with your chance to win at {chance}.")
POOR_DEAL = Phrase("The deal gave you little chance from the start.")

# Translators: {mistake} names a kind of mistake, such as "Spending a free slot on a twin".
BY_DECISION = Phrase("{mistake} cut your chance from {before} to {after} in one move.")
# Translators: {mistake} names a kind of mistake, such as "Spending a free slot on a twin".
BY_RUN = Plural(
    "{mistake}, once, did most to cut your chance from {before} to {after}.",
    "{mistake}, {count} times, did most to cut your chance from {before} to {after}.",
)
# Translators: {mistake} names a kind of mistake, such as "Spending a free slot on a twin".
BY_RUN_AND_LUCK = Plural(
    "{mistake}, once, and bad luck cut your chance from {before} to {after}.",
    "{mistake}, {count} times, and bad luck cut your chance from {before} to {after}.",
)
BY_LUCK = Phrase("The luck of the cards cut your chance from {before} to {after}.")
UNSETTLED = Phrase(
    "Your chance fell from {before} to {after} with every card seen, but the coach couldn't "
    "prove at which move."
)
