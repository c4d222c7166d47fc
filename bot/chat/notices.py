"""Short private messages: refusals, confirmations and questions."""

from discord import ButtonStyle

from bot.chat.markup import tell
from bot.chat.replies import Item, Placement, Reply, button, row, text
from bot.core.refusals import Question
from bot.core.requests import BackUnchanged, Play, PlayDaily, Request, confirming
from bot.games.policy import RETRY_GRANTED
from oddeven.wording import Phrase
from render.language import Language


class Cancel(Request, tag="cancel"): ...


def notice(lang: Language, *phrases: Phrase) -> Reply:
    return Reply([text(tell(lang, *phrases))])


def done(lang: Language, *phrases: Phrase) -> Reply:
    """Takes the place of the question or the menu that led to it."""
    return Reply([text(tell(lang, *phrases))], placement=Placement.EDIT_IF_PRIVATE)


def no_game(lang: Language, why: Phrase) -> Reply:
    deal = button(lang.say("Play"), Play(), ButtonStyle.primary)
    return Reply([text(tell(lang, why)), row(deal)])


def retry_waits(lang: Language) -> Reply:
    return Reply([text(tell(lang, RETRY_GRANTED)), row(retry_button(lang))])


def retry_button(lang: Language) -> Item:
    return button(lang.say("Try the daily again"), PlayDaily(), ButtonStyle.success)


def question(lang: Language, asked: Question, request: Request) -> Reply:
    confirm = button(lang.say("Confirm"), request, ButtonStyle.danger)
    confirm.custom_id = confirming(request, asked.consent)
    cancel = button(lang.say("Cancel"), BackUnchanged() if request.is_play else Cancel())
    placement = Placement.PRIVATE if request.asks_apart else Placement.EDIT_IF_PRIVATE
    return Reply([text(tell(lang, *asked.phrases)), row(confirm, cancel)], placement=placement)
