"""The settings panel."""

from collections.abc import Mapping
from typing import TypeVar

from discord import SelectOption, ui
from discord.app_commands import locale_str

from bot.account import Prefer, ShowSettings, preferences
from bot.account.preferences import FOLLOW_DISCORD
from bot.chat.commands import solitaire
from bot.chat.interactions import Context, handle
from bot.chat.replies import Item, Reply, button, row, text
from bot.core.tables import deck_of
from bot.play.chat.menus import menu
from render.frame import Deck
from render.language import Language, available, language_for
from storage.players import Preferences

Option = TypeVar("Option", bound=str)


solitaire.offer(
    "settings", locale_str("Choose your deck, language and kind of board"), ShowSettings()
)


@handle.register
async def _settings(request: ShowSettings, context: Context) -> Reply:
    return _panel(context.lang, await preferences.current(context.app, context.visit))


@handle.register
async def _prefer(request: Prefer, context: Context) -> Reply:
    choice = request.choice or "".join(context.selected)
    chosen = await preferences.choose(context.app, context.visit, request.name, choice)
    return _panel(language_for(chosen.language or context.interaction.locale.value), chosen)


def _panel(lang: Language, chosen: Preferences) -> Reply:
    def switch(name: str, on: str, off: str) -> Item:
        is_on = getattr(chosen, name)
        return button(on if is_on else off, Prefer(name, "off" if is_on else "on"))

    languages = {FOLLOW_DISCORD: (lang.say("Language: same as Discord"), "")}
    languages |= {each.code: (each.name, "") for each in available()[:24]}
    decks = {
        Deck.CLASSIC: (lang.say("Deck: classic"), lang.say("Red and black.")),
        Deck.FOUR_COLOUR: (lang.say("Deck: four-colour"), lang.say("A colour for each suit.")),
        Deck.HIGH_CONTRAST: (
            lang.say("Deck: high-contrast"),
            lang.say("The strongest contrast, for low vision or a dim screen."),
        ),
    }
    return menu(
        lang,
        text(
            lang.say("**Your settings**"),
            "-# " + lang.say("Saved as you choose, for every server."),
        ),
        _select("deck", decks, deck_of(chosen)),
        _select("language", languages, chosen.language or FOLLOW_DISCORD),
        row(
            switch("highlights", lang.say("Highlights: on"), lang.say("Highlights: off")),
            switch("public_board", lang.say("Board: public"), lang.say("Board: private")),
            switch("text_board", lang.say("Table: text"), lang.say("Table: picture")),
        ),
        row(
            switch("by_hand", lang.say("Card buttons: shown"), lang.say("Card buttons: folded")),
            switch(
                "loss_warning",
                lang.say("Tell me when I can't win: on"),
                lang.say("Tell me when I can't win: off"),
            ),
        ),
        text(
            "-# "
            + lang.say(
                "Card buttons make one move each. With highlights off, you count for yourself. A "
                "public board is shown wherever you may write, but never for the daily. Text "
                "suits a screen reader."
            )
        ),
    )


def _select(name: str, choices: Mapping[Option, tuple[str, str]], chosen: Option) -> Item:
    options = [
        SelectOption(label=label, value=choice, description=about or None, default=choice == chosen)
        for choice, (label, about) in choices.items()
    ]
    return row(ui.Select(custom_id=Prefer(name).custom_id, options=options))
