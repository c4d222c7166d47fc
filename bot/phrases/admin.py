"""What an admin is asked, or why they are refused."""

from oddeven.wording import Phrase, Plural

NOT_IN_A_SERVER = Phrase("Admin commands work only in a server that Oddeven has been added to.")
NOT_AN_ADMIN = Phrase("That needs the Manage Server permission.")
SETUP_NEEDS_OPTIONS = Phrase("Give a `channel`, a `timezone` or both; or `off` by itself.")
NOTHING_CHANGED = Phrase("Nothing has changed. {cause}")

NO_GAME_HERE = Phrase("{member} has no game in progress that began in this server.")
ATTEMPT_HAS_ENDED = Phrase("That attempt of {member} has ended meanwhile. Nothing has changed.")
DAILY_UNTRIED = Phrase("{member} hasn't tried today's daily, so their attempt is unused.")
RETRY_ALREADY_WAITS = Phrase("{member} already has a retry waiting.")
ALREADY_HIDDEN = Phrase("{member} is already hidden.")
NOT_HIDDEN = Phrase("{member} is not hidden.")

NO_GAMES = Phrase("No game that began in this server is in progress.")
CLEAR_GAMES = Phrase(
    "Clear every game in progress that began in this server? Games: **{games}**. "
    "No loss is counted."
)
CLEAR_GAMES_SPENDS_ATTEMPTS = Plural(
    "**{count}** of them is an attempt at today's daily. It will be spent, at its score so far, "
    "and that can end its player's streak. `reset-daily` gives a member another attempt.",
    "**{count}** of them are attempts at today's daily. They will be spent, at their scores so "
    "far, and that can end their players' streaks. `reset-daily` gives a member another attempt.",
)
RESET_SPENDS_THE_ATTEMPT = Phrase(
    "{member} is playing today's daily. Clearing that game spends their attempt, at its score so "
    "far. `reset-daily` does so too, but gives them an unranked retry."
)
RESET_ENDS_THE_STREAK = Plural(
    "It also ends their streak of {count} day.", "It also ends their streak of {count} days."
)
RESET_USES_A_FORGIVEN_DAY = Phrase("It also uses up a forgiven day of their streak.")
ALREADY_EMPTY = Phrase("This server's leaderboards are already empty.")
CLEAR_STANDINGS = Phrase(
    "Clear this server's standings and streaks for good? Results: **{results}**. "
    "Players: **{players}**. Days: **{days}**. Nobody gains a second attempt at today's deal."
)

GAME_CLEARED = Phrase("The game of {member} has been cleared. No loss is counted.")
ATTEMPT_CLEARED = Phrase(
    "The game of {member} has been cleared, and their attempt at today's daily is spent. "
    "`reset-daily` gives them another."
)
RETRY_GIVEN = Phrase(
    "{member} can try today's deal again, and will be told at their next press or command here. "
    "The retry is listed, without a rank."
)
ATTEMPT_ENDED = Phrase("The attempt that they were playing has ended, at its score so far.")
HIDDEN = Phrase("{member} is hidden from the leaderboards, and can still play.")
SHOWN_AGAIN = Phrase("{member} is on the leaderboards again.")
GAMES_CLEARED = Phrase("Games cleared: {games}.")
RESULTS_CLEARED = Phrase("Results cleared: {results}. The standings start afresh.")
POST_IS_OFF = Phrase("The daily post is off. `/solitaire daily` still works.")

# Why the daily post can't be made
CHANNEL_GONE = Phrase("The channel no longer exists: give `/solitaire-admin setup` another.")
THREAD_SHUT = Phrase(
    "The thread is locked: unlock it, or give `/solitaire-admin setup` another `channel`."
)
LACKS_PERMISSIONS = Phrase(
    "In {channel} I lack **{permissions}**: allow that, then give `/solitaire-admin setup` that "
    "`channel` again."
)
REFUSED = Phrase(
    "Discord refuses me that channel: give me View Channel, Send Messages, Attach Files and Read "
    "Message History there, then give `/solitaire-admin setup` that `channel` again."
)
TRYING_AGAIN = Phrase("The last try failed. There is nothing to do: I keep trying.")

# Translators: this and the rest are permissions. Use Discord's own names for them.
VIEW_CHANNEL = Phrase("View Channel")
SEND_MESSAGES = Phrase("Send Messages")
SEND_IN_THREADS = Phrase("Send Messages in Threads")
ATTACH_FILES = Phrase("Attach Files")
READ_HISTORY = Phrase("Read Message History")
CREATE_THREADS = Phrase("Create Public Threads")
MANAGE_ROLES = Phrase("Manage Roles")
