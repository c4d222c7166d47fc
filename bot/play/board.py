"""A board: what a player is shown of their game after any action."""

from dataclasses import dataclass, replace

from bot.app import App, NoGame, Visit
from bot.play import finding
from bot.play.preferences import deck_of
from oddeven import pacing
from oddeven.game import Change, Step, change_from
from oddeven.hints import Hint
from render.frame import Frame
from storage import standings
from storage.games import DailyPart, Kind, State, StoredGame
from storage.standings import Listing

GUIDED_UNTIL = 12
"""The score up to which a player's first game carries guidance."""


@dataclass(frozen=True, slots=True)
class Board:
    """Holds no unturned card, so no layout can show one."""

    game_id: int
    revision: int
    frame: Frame
    state: State
    kind: Kind
    is_aided: bool
    daily: DailyPart | None
    is_open_daily: bool
    is_public: bool
    is_text: bool
    is_guided: bool
    can_undo: bool
    can_finish: bool
    turned: int
    code: str | None
    standing: Listing | None
    """The player's place, once their attempt at an open daily has ended."""
    note: str = ""
    is_aside: bool = False
    """Shown in answer to a press on another game, whose message must stay as it is."""


async def board_of(
    app: App,
    stored: StoredGame,
    note: str = "",
    change: Change | None = None,
    hint: Hint | None = None,
) -> Board:
    """`change` is worked out from the game's last step if the caller doesn't have it to hand."""
    game, preferences, now = stored.game, stored.preferences, app.now()
    sealed, playing = stored.is_open_daily(now), stored.state is State.PLAYING
    if change is None:
        change = change_from(game.undo().position, game.steps[-1]) if game.steps else Change()
    standing = None
    if stored.daily and sealed and not playing:
        standing = await standings.of_day(app.db, stored.daily.daily_id, range(0), stored.user_id)
    marked = hint.move if hint else None
    return Board(
        game_id=stored.id,
        revision=stored.revision,
        frame=Frame(
            game.table,
            deck_of(preferences),
            preferences.highlights,
            change,
            marked,
            stored.state.ended_early,
        ),
        state=stored.state,
        kind=stored.kind,
        is_aided=stored.aided,
        daily=stored.daily,
        is_open_daily=sealed,
        is_public=preferences.public_board and not stored.daily,
        is_text=preferences.text_board,
        is_guided=stored.number == 1 and playing and game.table.score < GUIDED_UNTIL,
        can_undo=can_undo(stored, now),
        can_finish=finishing_step(stored, now) is not None,
        turned=game.cards_turned,
        code=None if sealed or playing else stored.code,
        standing=standing,
        note=f"Hint: {hint.why}" if hint else note,
    )


async def show(app: App, visit: Visit, note: str = "") -> Board:
    return await board_of(app, await finding.required_game(app, visit), note)


async def by_id(app: App, visit: Visit, game_id: int) -> Board:
    return await board_of(app, await finding.own_game(app, visit, game_id))


async def in_place_of(app: App, visit: Visit, past: StoredGame) -> Board:
    """The current game, for a press on an earlier one."""
    how = "An admin reset that game." if past.state is State.RESET else "That game is over."
    current = await finding.current_game(app, visit)
    if current is None:
        raise NoGame(how)
    return replace(await board_of(app, current, f"{how} This is your latest."), is_aside=True)


def can_undo(stored: StoredGame, now: int) -> bool:
    states = (State.PLAYING,) if stored.daily else (State.PLAYING, State.LOST)
    undoable = stored.is_current and stored.state in states
    return undoable and bool(stored.game.steps) and not stored.is_open_daily(now)


def finishing_step(stored: StoredGame, now: int) -> Step | None:
    """In the daily, knowing that the game is as good as won would be a hint, so it waits."""
    table = stored.game.table
    if stored.state is not State.PLAYING:
        return None
    if stored.is_open_daily(now) and (table.stock_size or table.can_redeal):
        return None
    return pacing.finish(stored.game.position)
