"""Reading a board as its player does."""

import re
from typing import NamedTuple

from bot.core.requests import read_custom_id
from bot.play import Act, Again, More


class Board(NamedTuple):
    game_id: int
    revision: int | None
    """None once the game is over."""
    table: str
    """The picture's alt text, which names every card in view."""
    actions: dict[str, str]
    """The live buttons' custom_ids, by move or aid."""


def read_board(message):
    """None for any other message."""
    buttons = [(read_custom_id(button.custom_id)[0], button) for button in message.buttons]
    games = [request.game_id for request, _ in buttons if isinstance(request, More)]
    if not games or not message.attachments:  # on a slow machine, a table may come in words
        return None
    (picture,) = message.attachments
    if any(isinstance(request, Again) for request, _ in buttons):
        return Board(games[0], None, picture.alt, {})
    acts = [(request, button) for request, button in buttons if isinstance(request, Act)]
    live = {act.action: button.custom_id for act, button in acts if not button.disabled}
    return Board(games[0], acts[0][0].revision, picture.alt, live)


def stock(message):
    return int(re.search(r"Stock (\d+)", message.text)[1])
