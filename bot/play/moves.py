"""Everything that a player does on the board in front of them, by button or by command."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.core import tables
from bot.core.app import App, Visit
from bot.core.refusals import AS_A_SENTENCE
from bot.core.tables import NO_NEWS, STALE, Action, Aid, News, declining, saying
from bot.games.finding import required_game
from bot.games.policy import policy_of
from bot.games.saving import save
from bot.play.board import Board, board_of, can_play_out, in_place_of, is_dead
from bot.play.waiting import pressed_game
from oddeven.changes import change_from
from oddeven.dead_games import last_chance, play_it_out
from oddeven.hints import hint
from oddeven.moves import Pile
from oddeven.position import IllegalMoveError
from oddeven.typed import is_bare_number, read_play
from oddeven.wording import Phrase, Plural
from oddeven.wording.moments import name_of_press
from render.vocabulary import vocabulary
from storage import games
from storage.games import LastPress, Outlook, State, StoredGame
from storage.revisions import ConflictError

GAME_IS_OVER = declining(Phrase("This game is over, so that did nothing."))
MEANT_ANOTHER_TABLE = saying(
    Phrase(
        "Commands act on this game, and not on the table that you last used, so that did nothing. "
        "Give it again to act here."
    )
)

Pressed = tuple[StoredGame, News]


@dataclass(frozen=True)
class Typed:
    text: str
    pile: Pile | None = None


async def press(app: App, visit: Visit, game_id: int, revision: int, action: Action) -> Board:
    """A button, which acts only on the game and the revision that its board showed."""
    load = partial(pressed_game, app, visit, game_id)
    stored, news = await tables.press(load, revision, partial(_act, app, visit, action))
    if news is STALE and not stored.is_current:
        return await in_place_of(app, visit, stored)
    return await board_of(app, visit, stored, _missed(stored, revision) if news is STALE else news)


async def command(app: App, visit: Visit, action: Action | Typed) -> Board:
    """A slash command, which acts on the game as it stands."""
    load = partial(required_game, app, visit)
    if visit.is_at_other_table:
        return await board_of(app, visit, await load(), MEANT_ANOTHER_TABLE)
    return await board_of(
        app, visit, *await tables.press(load, None, partial(_act, app, visit, action))
    )


async def _act(app: App, visit: Visit, action: Action | Typed, stored: StoredGame) -> Pressed:
    if not stored.is_current:
        return stored, STALE
    if action is Aid.UNDO:
        return await _undo(app, stored)
    if action is Aid.LAST_CHANCE and stored.state in (State.PLAYING, State.LOST):
        return await _go_back(app, stored)
    if stored.state is not State.PLAYING:
        return stored, GAME_IS_OVER
    match action:
        case Typed():
            return await _type(app, visit, stored, action)
        case Aid.HINT:
            return await _hint(app, stored)
        case Aid.PLAY_IT_OUT:
            return await _play_out(app, stored)
        case Aid.PLAY_ON if stored.outlook:
            await games.set_outlook(app.db, stored, Outlook.PLAYS_ON)
            return replace(stored, outlook=Outlook.PLAYS_ON), NO_NEWS
    return await _move(app, stored, action)


async def _move(app: App, stored: StoredGame, action: Action) -> Pressed:
    step = tables.step_for(stored.game.position, action)
    game = stored.game.take(step)
    saved = await save(app, stored, game, State(game.table.status))
    return await _looked_over(app, saved), News(change=change_from(stored.game.position, step))


async def _type(app: App, visit: Visit, stored: StoredGame, typed: Typed) -> Pressed:
    move = read_play(typed.text, stored.game.table, typed.pile, vocabulary(visit.language))
    try:
        stored, news = await _move(app, stored, move)
    except IllegalMoveError as error:
        news = declining(AS_A_SENTENCE(reason=error.phrase))
    if is_bare_number(typed.text):
        note = Phrase("A bare {slot} means slot {slot}. To name a card, add its suit, like 7h.")
        news = replace(news, notes=(*news.notes, note(slot=move.source)))
    return stored, news


async def _looked_over(app: App, stored: StoredGame) -> StoredGame:
    """The game, marked as lost if its player wants to know and that can be proved."""
    wants_to_know = stored.preferences.loss_warning and stored.outlook is None
    if wants_to_know and await tables.is_found_lost(app, stored.user_id, stored.game.table):
        with suppress(ConflictError):
            await games.set_outlook(app.db, stored, Outlook.LOST)
            return replace(stored, outlook=Outlook.LOST)
    return stored


async def _undo(app: App, stored: StoredGame) -> Pressed:
    policy = policy_of(stored, app.now())
    if policy.can_undo:
        saved = await save(app, stored, stored.game.undo(), State.PLAYING, helped=True)
        press = name_of_press(saved.game.table, stored.game.steps[-1][0])
        # Translators: {press} is like "taking 7♠".
        undone = Phrase("You are back at the table before this: {press}.")(press=press)
        return await _looked_over(app, saved), saying(undone)
    if policy.is_competing:
        why = Phrase("The daily has no undo: it is one attempt, the same for everyone.")
    elif stored.state is State.PLAYING:
        why = Phrase("There is nothing to undo.")
    else:
        why = Phrase("This game can no longer be undone.")
    return stored, declining(why)


async def _go_back(app: App, stored: StoredGame) -> Pressed:
    is_lost = stored.state is State.LOST or is_dead(stored)
    if not (is_lost and policy_of(stored, app.now()).can_undo):
        return stored, STALE
    count = await app.workers.slow.think(stored.user_id, last_chance, stored.game)
    if count is None:
        why = Phrase("The solver found no earlier table from which this game can be won.")
        return stored, declining(why)
    saved = await save(app, stored, stored.game.up_to(count), State.PLAYING, helped=True)
    return saved, saying(Phrase("You are back at the last table from which the coach found a win."))


async def _play_out(app: App, stored: StoredGame) -> Pressed:
    if not can_play_out(stored):
        return stored, STALE
    # It is a move, and brief, so it waits its turn where a hint would be refused.
    rest = await app.workers.quick.think(None, play_it_out, stored.game.position)
    game = stored.game.take(rest)
    saved = await save(app, stored, game, State(game.table.status))
    played = Plural(
        "The bot played it out, and put up {count} more card.",
        "The bot played it out, and put up {count} more cards.",
    )
    return saved, saying(played(count=game.table.score - stored.game.table.score))


async def _hint(app: App, stored: StoredGame) -> Pressed:
    if policy_of(stored, app.now()).is_competing:
        why = Phrase("The daily has no hints: it is one attempt, the same for everyone.")
        return stored, declining(why)
    advice = await app.workers.quick.think(stored.user_id, hint, stored.game.table)
    await games.mark_aided(app.db, stored, helped=True)
    return stored, News(advice.reasons, hint=advice.move)


def _missed(stored: StoredGame, revision: int) -> News:
    """The news for a press on an earlier `revision`.

    One press behind, it repeats that press's news: after a double press, this answer replaces the
    first one's.
    """
    if stored.revision != revision + 1 or stored.last_press is None:
        return STALE if stored.state is State.PLAYING else GAME_IS_OVER
    too_late = Phrase("That came first, so this press did nothing.")
    if stored.last_press is LastPress.UNDO:
        return declining(Phrase("The game was taken back to this table."), too_late)
    if stored.state is State.LOST and stored.outlook:  # it may have been played out
        return GAME_IS_OVER
    change = change_from(stored.game.undo().position, stored.game.steps[-1])
    return replace(declining(too_late), change=change)
