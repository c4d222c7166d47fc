"""A board: what a player is shown of their game after any action."""

from dataclasses import dataclass, replace

from bot.core.app import App, Visit
from bot.core.refusals import NoGame
from bot.core.tables import deck_of
from bot.daily import days
from bot.play.games import OLD_GAME_RESET, current_game, own_game, policy_of, required_game
from bot.play.policy import Policy
from oddeven import pacing
from oddeven.dead_games import is_proved_lost
from oddeven.game import Change, Step
from oddeven.moves import Move
from oddeven.practice.course import COURSE
from oddeven.wording import Phrase
from render.frame import Frame
from storage import attempts, games, learners, players, standings
from storage.attempts import Outcome
from storage.games import FINISHED, DailyPart, Kind, Outlook, State, StoredGame
from storage.standings import Listing

RETRY_GRANTED = Phrase("An admin has given you another attempt at today's daily, without a rank.")


GUIDED_UNTIL = 12
"""The score up to which a player's first game carries guidance."""
SLOW_PRESSES = 150
"""The first game that takes this many at the classic pace ends by offering a faster one."""

_NO_CHANGE = Change()


@dataclass(frozen=True, slots=True)
class DailyResult:
    """How an attempt at a daily stands, once its game has ended."""

    listing: Listing
    ended_late: bool
    retry_waits: bool


@dataclass(frozen=True, slots=True)
class Board:
    """Holds no unturned card, so no message can show one."""

    game_id: int
    revision: int
    frame: Frame
    """Its `change` is what this very press did, if anything."""
    notes: tuple[Phrase, ...]
    """The rest of the news or, if the frame marks a hint, its reasons."""
    state: State
    kind: Kind
    policy: Policy
    helped: bool
    daily: DailyPart | None
    result: DailyResult | None
    is_public: bool
    is_text: bool
    is_guided: bool
    offers_course: bool
    is_dead: bool
    """It can no longer be won, and the player should be told."""
    slow_presses: int | None
    """How many presses the game took, if that is a reason to offer a faster pace."""
    can_undo: bool
    can_finish: bool
    turned: int
    code: str | None
    is_aside: bool = False
    """Shown in answer to a press on another game, whose message must stay as it is."""
    did_nothing: bool = False
    """The action was declined, which is no news for a channel."""

    @property
    def counts_for_rank(self) -> bool:
        """It is a first attempt at a daily, and all its moves were made before the close."""
        in_time = not self.result.ended_late if self.result else self.policy.day_is_open
        return bool(self.daily and not self.daily.is_retry and in_time)


async def board_of(
    app: App,
    visit: Visit,
    stored: StoredGame,
    *notes: Phrase,
    change: Change = _NO_CHANGE,
    hint: Move | None = None,
) -> Board:
    game, preferences, policy = stored.game, stored.preferences, policy_of(stored, app.now())
    playing = stored.state is State.PLAYING
    return Board(
        game_id=stored.id,
        revision=stored.revision,
        frame=Frame(
            game.table,
            deck_of(preferences),
            preferences.highlights,
            change,
            hint,
            stored.state.ended_early,
            visit.language,
            pacing.skip_stop(game.table, preferences.pace) if playing else None,
        ),
        notes=notes,
        state=stored.state,
        kind=stored.kind,
        policy=policy,
        helped=stored.helped,
        daily=stored.daily,
        result=None if playing else await _daily_result(app, stored, policy),
        is_public=preferences.public_board and visit.may_post and not policy.is_private,
        is_text=preferences.text_board,
        is_guided=stored.number == 1 and playing and game.table.score < GUIDED_UNTIL,
        offers_course=await _offers_course(app, stored),
        is_dead=await is_dead(app, stored, policy),
        slow_presses=await _slow_presses(app, stored),
        can_undo=can_undo(stored, policy),
        can_finish=finishing_step(stored, policy) is not None,
        turned=game.cards_turned,
        code=None if policy.why_secret or playing else stored.code,
    )


async def show(app: App, visit: Visit, *notes: Phrase) -> Board:
    return await board_of(app, visit, await required_game(app, visit), *notes)


async def by_id(app: App, visit: Visit, game_id: int) -> Board:
    return await board_of(app, visit, await own_game(app, visit, game_id))


async def in_place_of(app: App, visit: Visit, past: StoredGame) -> Board:
    """The current game, for a press on an earlier one."""
    how = OLD_GAME_RESET if past.state is State.RESET else Phrase("That game is over.")
    current = await current_game(app, visit)
    if current is None:
        raise NoGame(how)
    return replace(
        await board_of(app, visit, current, how, Phrase("This is your latest.")), is_aside=True
    )


def can_undo(stored: StoredGame, policy: Policy) -> bool:
    states = (State.PLAYING,) if policy.loss_is_final else (State.PLAYING, State.LOST)
    undoable = stored.is_current and stored.state in states
    return undoable and bool(stored.game.steps) and not policy.no_undo


def finishing_step(stored: StoredGame, policy: Policy) -> Step | None:
    table = stored.game.table
    if stored.state is not State.PLAYING:
        return None
    if not policy.tells_outcome and (table.stock_size or table.can_redeal):
        return None
    return pacing.finish(stored.game.position)


async def is_dead(app: App, stored: StoredGame, policy: Policy) -> bool:
    """A proof is stored with the game, so that later presses need not find it again."""
    may_tell = policy.tells_outcome and stored.preferences.loss_warning
    if stored.state is not State.PLAYING or not may_tell:
        return False
    if stored.outlook is None and is_proved_lost(stored.game.table):
        await games.set_outlook(app.db, stored, Outlook.LOST)
        return True
    return stored.outlook is Outlook.LOST


async def _offers_course(app: App, stored: StoredGame) -> bool:
    is_first_board = stored.number == 1 and stored.is_untouched
    return is_first_board and await learners.course_step(app.db, stored.user_id) < len(COURSE)


async def _slow_presses(app: App, stored: StoredGame) -> int | None:
    presses, is_classic = len(stored.game.steps), stored.preferences.pace is pacing.Pace.CLASSIC
    has_just_ended = stored.is_current and stored.state in FINISHED
    if not has_just_ended or not is_classic or presses < SLOW_PRESSES:
        return None
    first = await players.first_slow_game(app.db, stored.user_id, stored.number)
    return presses if first == stored.number else None


async def _daily_result(app: App, stored: StoredGame, policy: Policy) -> DailyResult | None:
    if stored.daily is None:
        return None
    if not policy.day_is_open:
        await days.close_overdue(app, stored.server_id)  # so that the rank is final
    daily_id, user_id = stored.daily.daily_id, stored.user_id
    listing = await standings.of_day(app.db, daily_id, range(0), user_id)
    latest = await attempts.latest(app.db, daily_id, user_id) if policy.day_is_open else None
    return DailyResult(
        listing, stored.ended_late, bool(latest and latest.outcome is Outcome.GRANTED)
    )
