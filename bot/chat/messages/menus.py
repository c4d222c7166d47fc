"""What lies behind More: the menu itself, the seen cards and the settings."""

from collections.abc import Mapping
from typing import TypeVar

from discord import ButtonStyle, SelectOption, ui

from bot.chat.custom_ids import Again, Back, Help, Prefer, Resign, Seen, ShowSettings, button
from bot.chat.messages.boards import how_it_ended
from bot.chat.responses import Item, Placement, Reply, row, text
from bot.play.board import Board, deck_of
from bot.play.preferences import FOLLOW_DISCORD
from oddeven.pacing import Pace
from render import words
from render.frame import Deck
from render.language import Language, available
from storage.games import State
from storage.players import Preferences

Choice = TypeVar("Choice", bound=str)


def more(lang: Language, shown: Board) -> Reply:
    return _menu(
        lang,
        text(
            "**" + lang.say("More") + f"** · {shown.frame.table.score}/104",
            how_it_ended(lang, shown.state),
        ),
        row(
            button(lang.say("Seen cards"), Seen(shown.game_id)),
            button(lang.say("Settings"), ShowSettings()),
            button(lang.say("Help"), Help()),
        ),
        row(
            button(lang.say("Resign"), Resign(), ButtonStyle.danger, shown.state is State.PLAYING),
            button(lang.say("New game"), Again(shown.game_id)),
        ),
    )


def seen(lang: Language, shown: Board) -> Reply:
    cards = words.seen_cards(shown.frame.table, lang)
    return _menu(lang, text(how_it_ended(lang, shown.state), cards))


def settings(lang: Language, chosen: Preferences) -> Reply:
    def switch(name: str, on: str, off: str) -> Item:
        is_on = getattr(chosen, name)
        return button(on if is_on else off, Prefer(name, "off" if is_on else "on"))

    paces = {
        Pace.CLASSIC: (lang.say("Pace: classic"), lang.say("Nothing moves unless you press it.")),
        Pace.QUICK: (
            lang.say("Pace: quick"),
            lang.say("Flips for you whenever there is nothing else to do."),
        ),
        Pace.TURBO: (
            lang.say("Pace: turbo"),
            lang.say("Also plays the waste's top card when it fits."),
        ),
    }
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
    return _menu(
        lang,
        text(
            lang.say("**Your settings**"),
            "-# " + lang.say("Saved as you choose, for every server."),
        ),
        _select("pace", paces, chosen.pace),
        _select("deck", decks, deck_of(chosen)),
        _select("language", languages, chosen.language or FOLLOW_DISCORD),
        row(
            switch("highlights", lang.say("Highlights: on"), lang.say("Highlights: off")),
            switch("public_board", lang.say("Board: public"), lang.say("Board: private")),
            switch("text_board", lang.say("Table: text"), lang.say("Table: picture")),
        ),
        row(
            switch(
                "loss_warning",
                lang.say("Tell me when I can't win: on"),
                lang.say("Tell me when I can't win: off"),
            )
        ),
        text(
            "-# "
            + lang.say(
                "With highlights off, you spot the playable cards yourself. A public board is "
                "shown wherever you may write, but never for the daily. Text suits a screen reader."
            )
        ),
    )


def back_button(lang: Language) -> Item:
    return button(lang.say("Back to game"), Back(), ButtonStyle.primary)


def _menu(lang: Language, *items: Item) -> Reply:
    return Reply([*items, row(back_button(lang))], placement=Placement.EDIT_IF_PRIVATE)


def _select(name: str, choices: Mapping[Choice, tuple[str, str]], chosen: Choice) -> Item:
    options = [
        SelectOption(label=label, value=choice, description=about or None, default=choice == chosen)
        for choice, (label, about) in choices.items()
    ]
    return row(ui.Select(custom_id=Prefer(name).custom_id, options=options))
