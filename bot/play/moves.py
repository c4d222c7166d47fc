"""Everything that a player does on the board in front of them, by button or by command."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.core.app import App, Visit
from bot.core.refusals import AS_A_SENTENCE
from bot.core.tables import STALE
from bot.play.board import Board, board_of, can_undo, finishing_step, in_place_of, is_dead
from bot.play.games import own_game, policy_of, required_game, save
from bot.play.policy import Policy
from oddeven import pacing
from oddeven.dead_games import last_chance
from oddeven.game import Step, change_from
from oddeven.hints import hint
from oddeven.moves import Move, Pile
from oddeven.position import IllegalMoveError
from oddeven.typed import is_bare_number, read_play
from oddeven.wording import Phrase
from render.vocabulary import vocabulary
from storage import games
from storage.games import ConflictError, LastPress, Outlook, State, StoredGame

GAME_IS_OVER = Phrase("This game is over, so that did nothing.")
UNDONE = Phrase("Undone. Your move.")
SECOND_PRESS = Phrase("A second press on the same table did nothing.")


class Aid(StrEnum):
    SKIP = "skip"
    FINISH = "finish"
    UNDO = "undo"
    HINT = "hint"
    LAST_CHANCE = "last-chance"
    PLAY_ON = "play-on"


@dataclass(frozen=True)
class Typed:
    text: str
    pile: Pile | None = None


Action = Move | Aid | Typed


async def press(app: App, visit: Visit, game_id: int, revision: int, action: Action) -> Board:
    """A button, which acts only on the revision that its board showed."""
    stored = await own_game(app, visit, game_id)
    if not stored.is_current or stored.revision != revision:
        return await _too_late(app, visit, stored, revision)
    return await _act(app, visit, stored, action)


async def command(app: App, visit: Visit, action: Action) -> Board:
    """A slash command, which acts on the game as it stands."""
    return await _act(app, visit, await required_game(app, visit), action)


async def declined(app: App, visit: Visit, stored: StoredGame, *why: Phrase) -> Board:
    return replace(await board_of(app, visit, stored, *why), did_nothing=True)


async def _act(app: App, visit: Visit, stored: StoredGame, action: Action) -> Board:
    policy = policy_of(stored, app.now())
    try:
        if action is Aid.UNDO:
            return await _undo(app, visit, stored, policy)
        if stored.state is not State.PLAYING:
            return await declined(app, visit, stored, GAME_IS_OVER)
        if action is Aid.HINT:
            return await _hint(app, visit, stored, policy)
        if action is Aid.LAST_CHANCE:
            return await _go_back(app, visit, stored, policy)
        if action is Aid.PLAY_ON:
            await games.set_outlook(app.db, stored, Outlook.PLAYS_ON)
            return await board_of(app, visit, replace(stored, outlook=Outlook.PLAYS_ON))
        return await _move(app, visit, stored, policy, action)
    except ConflictError:
        return await _too_late(app, visit, await own_game(app, visit, stored.id), stored.revision)


async def _move(
    app: App, visit: Visit, stored: StoredGame, policy: Policy, action: Action
) -> Board:
    notes = []
    try:
        if isinstance(action, Typed):
            typed, words = action.text, vocabulary(visit.language)
            action = read_play(typed, stored.game.table, action.pile, words)
            if is_bare_number(typed):
                notes.append(
                    Phrase(
                        "A bare {slot} means slot {slot}. To name a card, add its suit, like 7h."
                    )(slot=action.source)
                )
        step = _step(stored, policy, action)
    except IllegalMoveError as error:
        return await declined(app, visit, stored, AS_A_SENTENCE(reason=error.phrase), *notes)
    if step is None:
        return await declined(app, visit, stored, Phrase("Finish isn't on offer here."))
    game = stored.game.take(step)
    saved = await save(app, stored, game, State(game.table.status))
    return await board_of(app, visit, saved, *notes, change=change_from(stored.game.position, step))


def _step(stored: StoredGame, policy: Policy, action: Move | Aid) -> Step | None:
    position, pace = stored.game.position, stored.preferences.pace
    if isinstance(action, Move):
        return pacing.press(position, action, pace)
    return pacing.skip(position, pace) if action is Aid.SKIP else finishing_step(stored, policy)


async def _undo(app: App, visit: Visit, stored: StoredGame, policy: Policy) -> Board:
    if not can_undo(stored, policy):
        if stored.state is not State.PLAYING:
            return await declined(
                app, visit, stored, policy.no_undo or Phrase("This game can no longer be undone.")
            )
        return await declined(
            app, visit, stored, policy.no_undo or Phrase("There is nothing to undo.")
        )
    saved = await save(app, stored, stored.game.undo(), State.PLAYING, helped=True)
    return await board_of(app, visit, saved, UNDONE)


async def _go_back(app: App, visit: Visit, stored: StoredGame, policy: Policy) -> Board:
    if not await is_dead(app, stored, policy):
        return await declined(app, visit, stored, STALE)
    with app.workers.slow.job(stored.user_id) as run:
        count = await run(last_chance, stored.game)
    if count is None:
        return await declined(
            app,
            visit,
            stored,
            Phrase("The solver found no earlier table from which this game can be won."),
        )
    saved = await save(app, stored, stored.game.up_to(count), State.PLAYING, helped=True)
    return await board_of(
        app,
        visit,
        saved,
        Phrase("You are back at the last table from which the coach found a win."),
    )


async def _hint(app: App, visit: Visit, stored: StoredGame, policy: Policy) -> Board:
    if policy.no_hints:
        return await declined(app, visit, stored, policy.no_hints)
    with app.workers.quick.job(stored.user_id) as run:
        advice = await run(hint, stored.game.table)
    await games.mark_aided(app.db, stored, helped=True)
    return await board_of(app, visit, stored, *advice.reasons, hint=advice.move)


async def _too_late(app: App, visit: Visit, stored: StoredGame, revision: int) -> Board:
    """The answer to a press on an earlier `revision`."""
    if not stored.is_current:
        return await in_place_of(app, visit, stored)
    playing, game = stored.state is State.PLAYING, stored.game
    if stored.revision != revision + 1 or stored.last_press is None:
        return await declined(app, visit, stored, STALE if playing else GAME_IS_OVER)
    # Most likely a double press, whose answer replaces the first one's: so it repeats that news.
    if stored.last_press is LastPress.UNDO:
        return await declined(app, visit, stored, UNDONE, SECOND_PRESS)
    change = change_from(game.undo().position, game.steps[-1])
    board = await board_of(app, visit, stored, SECOND_PRESS, change=change)
    return replace(board, did_nothing=True)
