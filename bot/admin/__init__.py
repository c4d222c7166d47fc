"""What a server's admins can ask for."""

from enum import StrEnum

from bot.core.requests import Request
from storage.role_grants import Purpose


class AdminRequest(StrEnum):
    RESET_ALL = "reset-all"
    RESET_LEADERBOARD = "reset-leaderboard"
    SWITCH_OFF = "off"
    CHOOSE_CHANNELS = "channels"
    ALL_CHANNELS = "everywhere"


class Admin(Request, tag="admin"):
    request: AdminRequest


class StartPost(Request, tag="start-post"):
    """Starts the daily post in the channel where it is pressed."""


class ShowStatus(Request): ...


class ShowChannels(Request): ...


class Reset(Request, tag="reset"):
    member_id: int


class ResetDaily(Request, tag="reset-daily"):
    member_id: int


class Exclude(Request):
    member_id: int
    excluded: bool


class MakeRole(Request, tag="make-role"):
    purpose: Purpose


class SetThreads(Request):
    enabled: bool


class SetLanguage(Request):
    code: str
