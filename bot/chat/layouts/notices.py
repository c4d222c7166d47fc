"""Short private messages: refusals, confirmations and questions."""

import re

from discord import ButtonStyle

from bot.chat import requests as asks
from bot.chat.layouts.parts import button, literal, row, text
from bot.chat.replies import Placement, Reply
from bot.questions import Consent


def notice(message: str) -> Reply:
    """Whatever stands in curly quotes came from a user, and is shown literally."""
    return Reply([text(re.sub("(?s)“.*”", lambda quote: literal(quote[0]), message))])


def no_game(message: str) -> Reply:
    return Reply([text(message), row(button("Play", asks.Play(), ButtonStyle.primary))])


def done(message: str) -> Reply:
    """Takes the place of the question or the menu that led to it."""
    return Reply([text(message)], placement=Placement.EDIT_IF_PRIVATE)


def question(message: str, request: asks.Request, consent: Consent) -> Reply:
    confirm = button("Confirm", request, ButtonStyle.danger)
    confirm["custom_id"] = asks.confirming(request, consent)
    cancel = button("Cancel", asks.BackUnchanged() if request.is_play else asks.Cancel())
    keeps_review = isinstance(request, asks.Retry)
    placement = Placement.PRIVATE if keeps_review else Placement.EDIT_IF_PRIVATE
    return Reply([text(message), row(confirm, cancel)], placement=placement)
