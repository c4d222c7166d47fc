"""Why a command or a press was not served."""

from oddeven.wording import Phrase

FLOOD = Phrase("Easy does it: that was faster than I take presses. Wait a second and carry on.")
OVERLOAD = Phrase("I'm very busy, so that did nothing. Your game is safe: try again in a moment.")
STOPPING = Phrase("I'm restarting. Your game is safe: try again in a minute.")
DATABASE = Phrase(
    "I can't use my database just now, so that may not have been saved. "
    "Everything that you have been shown is safe: try again in a moment."
)
UNEXPECTED = Phrase(
    "Something went wrong on my side. Your game is safe, and `/solitaire play` shows it. "
    "If this keeps happening, give the bot's host this reference: `{reference}`."
)
UNKNOWN_BUTTON = Phrase("I don't know that button. `/solitaire play` brings up your game.")
OLD_COMMANDS = Phrase("Your Discord has an old list of my commands. Restart it and try again.")
UNUSABLE_OPTION = Phrase("I can't use that channel or member. Check that I can see it.")
ONE_JOB_AT_A_TIME = Phrase("The coach is still on your last request. Try again when it is done.")
COACH_IS_BUSY = Phrase("The coach is busy, try again in a few seconds.")
TOOK_TOO_LONG = Phrase("That took too long, so I stopped. Your game is safe: try again.")
NO_BOT_USER = Phrase(
    "I am not a member of this server, so it has no daily of its own. "
    "Someone with Manage Server can add me with this link: {link}"
)
