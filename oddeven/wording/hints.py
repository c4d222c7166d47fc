"""What a hint says: the move, the deciding fact, the rule or why to leave it, and the chances."""

from oddeven.wording import Phrase, Plural

FLIP_NOTHING_FITS = Phrase("Flip: nothing fits.")
REDEAL_NOTHING_FITS = Phrase("Redeal: nothing fits.")
FLIP_AND_SAVE = Plural("Flip, and save your free slot.", "Flip, and save your {count} free slots.")
REDEAL_AND_SAVE = Plural(
    "Redeal, and save your free slot.", "Redeal, and save your {count} free slots."
)
FLIP_PAST = Phrase("Flip, and leave {card} in the waste for now.")
REDEAL_PAST = Phrase("Redeal, and leave {card} for the second pass.")
PLAY_LAST = Phrase("Play {card}: there is nothing left to turn.")
PLAY_WASTE = Phrase("Play {card} from the waste: it fits.")
PLAY_FOR = Plural(
    "Play {card}, to take {top} into your free slot.",
    "Play {card}, to take {top} into one of your {count} free slots.",
)
PLAY_BLIND = Phrase("Play {card}, to take the stock's top card into its slot.")

WASTE_EMPTY = Phrase("The waste is empty, so there is no card to choose yet.")
NEEDS_NONE = Phrase("{top} needs no other card first, so the slot stays free.")
NEEDS = Plural("{top} needs {count} other card first.", "{top} needs {count} other cards first.")
HAS_TWIN = Phrase("{top} has its twin in the reserve.")
# Translators: {rule} is one whole sentence of the rule that players are taught.
THE_RULE = Phrase("The rule: {rule}")

# Translators: in each "The rule would…", "it" is the waste's top card.
TAKE_NO_COST = Phrase("The rule would leave it, but it can go up at once, which clears the way.")
TAKE_NEEDS_COMING = Phrase("The rule would leave it, but all that it needs is still in the stock.")
TAKE_SLOTS_TO_SPARE = Phrase("The rule would leave it, but you have free slots to spare.")
TAKE_UNCOVERS = Phrase("The rule would leave it, but taking it uncovers {card}, which you need.")
TAKE_OR_DIG = Phrase("The rule would leave it, but then it would have to be dug out later.")
TAKE_LOOKING_AHEAD = Phrase("The rule would leave it, but playing ahead favours taking it.")
LEAVE_TWIN_COMING = Phrase("The rule would take it, but its twin is still in the stock.")
LEAVE_BLOCKED = Phrase("The rule would take it, but it needs {card}, which is buried in the waste.")
LEAVE_LAST_SLOT = Phrase("The rule would take it, but that would spend your last free slot.")
LEAVE_LOOKING_AHEAD = Phrase("The rule would take it, but playing ahead favours leaving it.")

CHANCES = Phrase("Your chance to win is about {advised} this way, and {other} the other way.")
TOSS_UP = Phrase("It is a toss-up: about {chance} to win either way.")
CAN_BE_WON = Phrase("From there the game can be won.")
EITHER_WINS = Phrase("It is a toss-up: the game can be won either way.")
OTHER_LOSES = Phrase("The game can be won this way, and is lost the other way.")
FOR_SCORE = Phrase("The game can no longer be won, so this plays for score.")
LAST_CHANCE = Phrase("It was the last chance to win.")
