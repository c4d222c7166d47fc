"""The relay, in which a server plays one deal together, and what can be asked of it."""

from bot.core.requests import Request
from oddeven.choices import Choice


class ShowRelay(Request, is_other_table=True): ...


class RelayPress(Request, tag="relay", is_other_table=True):
    relay_id: int
    revision: int
    choice: Choice


class RelayInWords(Request, tag="relay-words"):
    relay_id: int


class RelayReview(Request, tag="relay-review"):
    relay_id: int


class NextRelay(Request, tag="relay-next", is_other_table=True):
    after_id: int


class ResetRelay(Request, tag="relay-reset"): ...
