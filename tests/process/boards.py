"""Reading a board as its player does."""

import re
from typing import NamedTuple


class Board(NamedTuple):
    game_id: int
    revision: int | None
    """None once the game is over."""
    table: str
    """The picture's alt text, which names every card in view."""
    actions: dict[str, str]
    """The live buttons' custom_ids, by move or aid."""


def read_board(message):
    """Returns None for any other message. It goes by custom_ids, never by labels or places."""
    ids = {button: (button.custom_id or "").split(":") for button in message.buttons}
    games = [int(parts[1]) for parts in ids.values() if parts[0] == "more"]
    if not games or not message.attachments:  # on a slow machine, a table may come in words
        return None
    (picture,) = message.attachments
    acts = {parts[3]: button for button, parts in ids.items() if parts[0] == "act"}
    if "hint" not in acts:
        return Board(games[0], None, picture.alt, {})
    live = {action: button.custom_id for action, button in acts.items() if not button.disabled}
    return Board(games[0], int(ids[acts["hint"]][2]), picture.alt, live)


def stock(message):
    return int(re.search(r"Stock (\d+)", message.text)[1])
