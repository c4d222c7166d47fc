"""The list of features. Importing it registers their commands and handlers."""

from bot.account.feature import ACCOUNT
from bot.admin.feature import ADMIN
from bot.coach.feature import COACH
from bot.daily.feature import DAILY
from bot.play.feature import PLAY
from bot.practice.feature import PRACTICE
from bot.race.feature import RACE
from bot.relay.feature import RELAY

FEATURES = (PLAY, COACH, RACE, PRACTICE, RELAY, DAILY, ACCOUNT, ADMIN)
"""Their samples are made in this order, by one player."""
OWN_DATA = tuple(feature.own_data for feature in FEATURES)
