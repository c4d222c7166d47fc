"""What is said about the daily post's threads, roles and language."""

from oddeven.wording import Phrase

NEEDS_THE_POST = Phrase(
    "That needs the daily post: give `/solitaire-admin setup` a `channel` first."
)
LACKS_PERMISSION = Phrase("I lack **{permission}**. Allow it, or invite me again with {link}")
CANNOT_PING = Phrase(
    "I can't ping {role}. In its settings, allow anyone to mention it. Or give me **Mention "
    "Everyone** by inviting me again with {link}"
)
THREADS_NEED_A_CHANNEL = Phrase("A thread can be started only if the post is in a text channel.")

YOU_LACK_MANAGE_ROLES = Phrase("Choosing a role needs the Manage Roles permission.")
ABOVE_YOU = Phrase("You can choose only a role that is below your own highest.")
NOT_GIVABLE = Phrase("That role is everyone's, or belongs to an app or a subscription.")
TOO_POWERFUL = Phrase(
    "{role} has permissions, in the server or in a channel, that an ordinary member lacks. "
    "I give only roles that have none."
)
ABOVE_ME = Phrase("{role} is not below my own role. Move it down in the server's settings.")
ROLE_GONE = Phrase("That role has been deleted.")
ONE_ROLE_FOR_BOTH = Phrase("The ping and the champions need different roles.")

THREADS_ON = Phrase("From the next close, each final post gets a thread.")
THREADS_OFF = Phrase("Final posts get no thread.")
PING_ON = Phrase(
    "From the next day, the post mentions {role} once. "
    "Members join and leave it with a button there."
)
PING_OFF = Phrase("The post mentions no role. Members keep the one that they have.")
CHAMPIONS_ON = Phrase(
    "Each week's champions hold {role} for the next week, beginning with last week's."
)
CHAMPIONS_OFF = Phrase("Champions get no role, and I take back the one that I gave.")
LANGUAGE_SET = Phrase("The daily post is now in {language}. Private messages follow each player's.")

JOINED = Phrase("You now have {role}, and are pinged once a day. Press again to stop.")
LEFT = Phrase("You no longer have {role}, so the daily post won't ping you.")
NOT_FROM_ME = Phrase("You have {role} from somebody else, so only a moderator can take it away.")
NO_PING_ROLE = Phrase("This server has switched the daily ping off.")
CANNOT_GIVE = Phrase(
    "I can't change that role just now. `/solitaire-admin status` shows an admin why."
)
