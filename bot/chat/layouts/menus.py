"""What lies behind More: the menu itself, the seen cards and the settings."""

from discord import ButtonStyle, SelectOption, ui

from bot.chat import requests as asks
from bot.chat.layouts.boards import ENDINGS
from bot.chat.layouts.parts import button, row, text
from bot.chat.replies import Item, Placement, Reply
from bot.play.board import Board
from bot.play.preferences import deck_of, pace_of
from oddeven.pacing import Pace
from render import words
from render.frame import Deck
from storage.games import State
from storage.players import Preferences

_PACES = {
    Pace.CLASSIC: "Nothing moves unless you press it.",
    Pace.QUICK: "Flips for you whenever there is nothing else to do.",
    Pace.TURBO: "Also plays the waste's top card when it fits.",
}
_DECKS = {
    Deck.CLASSIC: "Red and black.",
    Deck.FOUR_COLOUR: "A colour for each suit.",
    Deck.HIGH_CONTRAST: "The strongest contrast, for low vision or a dim screen.",
}


def more(shown: Board) -> Reply:
    return _menu(
        text(f"**More** · {shown.frame.table.score}/104", ENDINGS.get(shown.state, "")),
        row(
            button("Seen cards", asks.Seen(shown.game_id)),
            button("Settings", asks.ShowSettings()),
            button("Help", asks.Help()),
        ),
        row(
            button("Resign", asks.Resign(), ButtonStyle.danger, shown.state is State.PLAYING),
            button("New game", asks.Again(shown.game_id)),
        ),
    )


def seen(shown: Board) -> Reply:
    return _menu(text(ENDINGS.get(shown.state, ""), words.seen_cards(shown.frame.table)))


def settings(preferences: Preferences) -> Reply:
    def switch(name: str, is_on: bool, on: str, off: str) -> Item:
        return button(on if is_on else off, asks.Prefer(name, "off" if is_on else "on"))

    return _menu(
        text("**Your settings**", "-# Saved as you choose, for every server."),
        _select("pace", _PACES, pace_of(preferences)),
        _select("deck", _DECKS, deck_of(preferences)),
        row(
            switch("highlights", preferences.highlights, "Highlights: on", "Highlights: off"),
            switch("public_board", preferences.public_board, "Board: public", "Board: private"),
            switch("text_board", preferences.text_board, "Table: text", "Table: picture"),
        ),
        text(
            "-# With highlights off, you spot the playable cards yourself. A public board begins "
            "with your next command; the daily is always private. Text suits a screen reader."
        ),
    )


def _menu(*items: Item) -> Reply:
    back = row(button("Back to game", asks.Back(), ButtonStyle.primary))
    return Reply([*items, back], placement=Placement.EDIT_IF_PRIVATE)


def _select(name: str, choices: dict[Pace, str] | dict[Deck, str], chosen: str) -> Item:
    options = [
        SelectOption(
            label=f"{name.capitalize()}: {choice}",
            value=choice,
            description=description,
            default=choice == chosen,
        )
        for choice, description in choices.items()
    ]
    select = ui.Select[ui.LayoutView](custom_id=asks.Prefer(name).custom_id, options=options)
    return row(dict(select.to_component_dict()))
