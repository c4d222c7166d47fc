"""What is said about past dailies, dates and time zones."""

from oddeven.wording import Phrase

# Translators: a word that players may type in place of a date.
TODAY = Phrase("today")
# Translators: a word that players may type in place of a date.
YESTERDAY = Phrase("yesterday")
NOT_A_DATE = Phrase(
    "{typed} is not a date that I can be sure of. Write it like {digits}, {words} or {yesterday}."
)
TWO_DATES = Phrase("{typed} could mean {first} or {second}. Write it like one of those.")

NOT_A_ZONE = Phrase("{typed} is not a time zone. Pick one from the list, like {zones}.")
UNSURE_ZONE = Phrase(
    "I can't be sure which time zone {typed} means. Pick one from the list, like {zones}."
)
# Translators: the time in a time zone, as in "Asia/Tokyo · UTC+9 · now Fri 22:05".
TIME_THERE = Phrase("now {time}")

DAY_TO_COME = Phrase("{day} hasn't come yet: today is {today} here.")
NO_SUCH_DAILY = Phrase("That daily is no longer stored, or belongs to another server.")
DID_NOT_PLAY = Phrase("You have no game from that daily. You can still play its deal, unranked.")
