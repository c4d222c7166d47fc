"""Why a leaderboard, or a past daily, can't be shown."""

from oddeven.wording import Phrase

DAY_TO_COME = Phrase("{day} hasn't come yet: today is {today} here.")
NO_SUCH_DAILY = Phrase("That daily is no longer stored, or belongs to another server.")
DID_NOT_PLAY = Phrase("You have no game from that daily. You can still play its deal, unranked.")
