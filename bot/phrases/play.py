"""What a player is told about their game: news on the board, questions and refusals."""

from oddeven.wording import Phrase, Plural

# News
# Translators: adds the full stop to a reason such as "The waste is empty".
AS_A_SENTENCE = Phrase("{reason}.")
DEALT = Phrase("Dealt. Your move.")
RETRYING = Phrase("Here is that table again. Your move.")
ALREADY_DEALT = Phrase("Already dealt: this is your game.")
UNDONE = Phrase("Undone. Your move.")
TAKEN_BACK = Phrase("You are back at the last table from which the coach found a win.")
IN_THE_CHANNEL = Phrase("Your board is in the channel.")
STALE = Phrase("The table had moved on, so that press did nothing.")
SECOND_PRESS = Phrase("A second press on the same table did nothing.")
GAME_IS_OVER = Phrase("This game is over, so that did nothing.")
BARE_NUMBER = Phrase("A bare {slot} means slot {slot}. To name a card, add its suit, like 7h.")
OLD_GAME_OVER = Phrase("That game is over.")
OLD_GAME_RESET = Phrase("An admin reset that game.")
YOUR_LATEST = Phrase("This is your latest.")
LAST_GAME_RESET = Phrase("An admin reset your last game. It counts as no loss.")
CAN_STILL_UNDO = Phrase("You can still undo this game, until you begin a new one.")
ATTEMPT_SPENT = Phrase("The daily is one attempt, and you have had yours. The next is {when}.")
RETRY_GRANTED = Phrase("An admin has given you another attempt at today's daily, without a rank.")

NO_UNDO_IN_DAILY = Phrase("The daily has no undo: it is one attempt, the same for everyone.")
NO_HINTS_IN_DAILY = Phrase("The daily has no hints: it is one attempt, the same for everyone.")
TOO_LATE_TO_UNDO = Phrase("This game can no longer be undone.")
NOTHING_TO_UNDO = Phrase("There is nothing to undo.")
NO_FINISH = Phrase("Finish isn't on offer here.")
NO_LAST_CHANCE = Phrase("The solver found no earlier table from which this game can be won.")

WILL_BE_LISTED = Phrase(
    "Once you move, your result is listed under Results where this deal was shared."
)
FIRST_IS_LISTED = Phrase("You have played this deal before. Results lists only a first attempt.")
TURBO_IS_ON = Phrase(
    "Your pace is now turbo: forced flips and waste cards that fit play themselves. "
    "`/solitaire settings` changes it back."
)

# Questions
RESIGN = Phrase("Resign this game?")
ABANDON = Phrase("Abandon your game for a new one?")
LEAVE_FOR_DAILY = Phrase("Leave your game for the daily?")
COSTS_A_LOSS = Phrase("It counts as a loss, at {score}/104.")
COSTS_THE_ATTEMPT = Phrase(
    "It counts as a loss, and your one attempt ranks in today's daily at {score}/104."
)
COSTS_THE_RETRY = Phrase(
    "It counts as a loss, and your retry is listed in today's daily at {score}/104."
)
COSTS_THE_STREAK = Plural(
    "It also ends your streak of {count} day. Playing to the end keeps it, even if you lose.",
    "It also ends your streak of {count} days. Playing to the end keeps it, even if you lose.",
)
COSTS_A_FORGIVEN_DAY = Phrase(
    "It also uses up a forgiven day of your streak. Playing to the end doesn't, even if you lose."
)

# Refusals
OTHER_CHANNELS = Phrase("This server keeps solitaire to {channels}. Your game is safe meanwhile.")
NOT_YOURS = Phrase("That is someone else's game. You can have one of your own.")
NOT_YOUR_PRACTICE = Phrase(
    "That isn't yours. `/solitaire learn` and `/solitaire puzzle` give you your own."
)
NOT_STORED = Phrase("That game is no longer stored.")
NO_GAME_YET = Phrase("You have no game yet. `/solitaire play` deals one.")
NONE_FINISHED = Phrase("You have no finished game yet. Play one to its end, or resign it.")
NOT_FINISHED = Phrase("That game isn't finished, and its unturned cards are secret until it is.")
FINISH_IT_FIRST = Phrase("That game is still going. Finish or resign it first: `/solitaire play`.")
STILL_SECRET = Phrase("The daily's cards stay secret until the day closes, {when}.")
DAMAGED = Phrase("Your saved game was damaged and can't go on. It counts as no loss.")
DAMAGED_RECORD = Phrase("That game's saved cards are damaged. Its result still counts.")
DIFFICULTY_OR_DEAL = Phrase("Give a difficulty or a deal, not both: a deal is what it is.")
NOT_A_DEAL = Phrase(
    "{typed} is neither a deal code, which has 10 letters and digits, nor 104 cards."
)
NO_SUCH_CODE = Phrase(
    "No deal has the code {typed}. A code works only with the bot that gave it; "
    "for a deal from elsewhere, paste its 104 cards."
)
CHANGED_SINCE_REVIEW = Phrase("That game has changed since its review. Review it again.")
DAY_IS_TURNING = Phrase("The day is just turning. Try again in a moment.")
NO_SUCH_SETTING = Phrase("There is no such setting. `/solitaire settings` has them all.")
SHARE_AT_HOME = Phrase("Each server has its own daily, so share this one where you began it.")
JUST_SHARED = Phrase("You have just shared that game.")
MAY_NOT_POST = Phrase("You can't post in this channel, or not through me. Share it in another.")

NOTHING_TO_REVIEW = Phrase("That game ended before its first move, so there is nothing to review.")
NO_WINNING_LINE = Phrase("The solver has found no winning line for that deal.")
