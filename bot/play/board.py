"""A board: what a player is shown of their game after any action."""

from dataclasses import dataclass, replace

from bot.core.app import App, Visit
from bot.core.refusals import NoGame
from bot.core.tables import NO_NEWS, News, TableView, saying, view_of
from bot.games.finding import OLD_GAME_RESET, current_game, own_game, required_game
from bot.games.policy import Policy, policy_of
from oddeven.practice.course import COURSES
from oddeven.table import Table
from oddeven.wording import Phrase
from storage import attempts, games, members, practice, standings
from storage.attempts import Outcome
from storage.games import UNDER_WAY, DailyPart, Kind, Outlook, State, StoredGame
from storage.standings import Listing


@dataclass(frozen=True, slots=True)
class DailyResult:
    """How an attempt at a daily stands, once its game has ended."""

    listing: Listing
    is_hidden: bool
    ended_late: bool
    retry_waits: bool
    has_other_game: bool
    """The player has a game under way to go back to."""


@dataclass(frozen=True, slots=True)
class Board:
    """A board holds no unturned card, so no message can show one."""

    game_id: int
    number: int
    revision: int
    is_current: bool
    view: TableView
    state: State
    kind: Kind
    policy: Policy
    daily: DailyPart | None
    result: DailyResult | None
    turned: int
    code: str | None
    is_public: bool
    is_guided: bool
    course: int | None
    """The course to offer: the first to a newcomer, and the second after a loss."""
    is_dead: bool
    can_play_out: bool
    is_aside: bool = False
    """It answers a press on another game, whose message must stay as it is."""

    @property
    def table(self) -> Table:
        return self.view.frame.table

    @property
    def counts_for_rank(self) -> bool:
        """It is a first attempt at a daily, and all its moves were made before the close."""
        in_time = not self.result.ended_late if self.result else self.policy.is_competing
        return bool(self.daily and not self.daily.is_retry and in_time)


async def board_of(app: App, visit: Visit, stored: StoredGame, news: News = NO_NEWS) -> Board:
    game, preferences, policy = stored.game, stored.preferences, policy_of(stored, app.now())
    is_guided = stored.by_newcomer and stored.state is State.PLAYING
    return Board(
        stored.id,
        stored.number,
        stored.revision,
        stored.is_current,
        view_of(game.position, visit, preferences, news, ended_early=stored.state.ended_early),
        stored.state,
        stored.kind,
        policy,
        stored.daily,
        None if stored.state in UNDER_WAY else await _daily_result(app, stored, policy),
        game.cards_turned,
        code=None if policy.why_secret else stored.code,
        is_public=preferences.public_board and visit.may_post and not stored.daily,
        is_guided=is_guided,
        course=await _course_to_offer(app, stored),
        is_dead=is_dead(stored),
        can_play_out=can_play_out(stored),
    )


async def show(app: App, visit: Visit, news: News = NO_NEWS) -> Board:
    return await board_of(app, visit, await required_game(app, visit), news)


async def by_id(app: App, visit: Visit, game_id: int) -> Board:
    return await board_of(app, visit, await own_game(app, visit, game_id))


async def in_place_of(app: App, visit: Visit, other: StoredGame) -> Board:
    """The current game's board, in answer to a press on a game that isn't current."""
    if other.is_waiting:
        why = Phrase("That game has been put by for a daily.")
    else:
        why = OLD_GAME_RESET if other.state is State.RESET else Phrase("That game is over.")
    current = await current_game(app, visit)
    if current is None:
        raise NoGame(why)
    news = saying(why, Phrase("This is your current one."))
    return replace(await board_of(app, visit, current, news), is_aside=True)


def is_dead(stored: StoredGame) -> bool:
    """Whether the game is proved lost though it has moves left, and its player should be told."""
    is_lost = stored.state is State.PLAYING and stored.outlook is Outlook.LOST
    return is_lost and stored.preferences.loss_warning


def can_play_out(stored: StoredGame) -> bool:
    return stored.state is State.PLAYING and stored.outlook is not None


async def _course_to_offer(app: App, stored: StoredGame) -> int | None:
    if stored.state in (State.LOST, State.RESIGNED):
        course = 1
    elif stored.by_newcomer and stored.state is State.PLAYING:
        course = 0
    else:
        return None
    step = (await practice.course_steps(app.db, stored.user_id))[course]
    return course if step < len(COURSES[course]) else None


async def _daily_result(app: App, stored: StoredGame, policy: Policy) -> DailyResult | None:
    if stored.daily is None:
        return None
    daily_id, user_id = stored.daily.daily_id, stored.user_id
    latest = await attempts.latest(app.db, daily_id, user_id) if policy.is_competing else None
    return DailyResult(
        await standings.of_day(app.db, daily_id, range(0), user_id),
        await members.is_excluded(app.db, stored.server_id, user_id),
        stored.ended_late,
        retry_waits=bool(latest and latest.outcome is Outcome.GRANTED),
        has_other_game=bool(await games.under_way(app.db, user_id)),
    )
