"""Beginning a game in place of the player's present one."""

import re
from dataclasses import replace

from bot.core.app import App, Visit
from bot.core.refusals import DELETED, Consent, Refusal
from bot.core.tables import saying
from bot.games.endings import as_ended
from bot.games.finding import current_game, own_game, revealed_game
from bot.games.policy import policy_of
from bot.games.saving import save_within
from bot.play import sharing
from bot.play.board import Board, board_of, in_place_of, show
from bot.play.resigning import COUNTS_AS_WON, ask_about, costs_of_giving_up, game_asked_about
from bot.play.waiting import resume_waiting
from oddeven.cards import shuffled_deal
from oddeven.folding import folded
from oddeven.game import Game
from oddeven.grading import Difficulty, graded_deal
from oddeven.notation import read_deal
from oddeven.table import Status
from oddeven.wording import Phrase, Quoted
from storage import challenges, deal_codes, games, players, servers
from storage.database import Connection
from storage.games import UNDER_WAY, Kind, Start, State, StoredGame
from storage.revisions import ConflictError

_LOOKALIKES = str.maketrans("OIL", "011")
DEALT = Phrase("Dealt.")


async def play(app: App, visit: Visit) -> Board:
    """The game in progress, or a lost one that can still be undone, or else a fresh one."""
    held, notes = await resume_waiting(app, visit)
    if held and policy_of(held[0], app.now()).is_open:
        if held[0].state is State.LOST:
            notes.append(Phrase("You can still undo this game, until you begin a new one."))
        return await board_of(app, visit, held[0], saying(*notes))
    try:
        await _replace(app, visit, held, Difficulty.RANDOM)
    except ConflictError:
        return await show(app, visit)  # a game was dealt a moment ago, which will do
    return await show(app, visit, saying(*notes, DEALT))


async def again(app: App, visit: Visit, game_id: int, consent: Consent | None) -> Board:
    """The New game button: deals at its game's difficulty, unless another game is open."""
    past = await own_game(app, visit, game_id)
    held, notes = await resume_waiting(app, visit)
    if held and held[0].id != past.id and policy_of(held[0], app.now()).is_open:
        return await in_place_of(app, visit, past)
    graded = past.kind in (Kind.EASY, Kind.NORMAL, Kind.HARD)
    wanted = Difficulty(past.kind if graded else Kind.RANDOM)
    board = await _new(app, visit, held, notes, wanted, consent)
    return replace(board, is_aside=not past.is_current)


async def new(app: App, visit: Visit, wanted: Start | Difficulty, consent: Consent | None) -> Board:
    """A fresh deal of some difficulty, or one that has been chosen."""
    return await _new(app, visit, *await resume_waiting(app, visit), wanted, consent)


async def code_for(app: App, typed: str) -> str:
    """Returns a deal code, which fits in a button, for a typed code or for 104 cards."""
    words = re.sub(r"""[\-`'"“”*]""", "", folded(typed)).upper().translate(_LOOKALIKES).split()
    # It may be pasted with the words before it, in any language, or typed in groups.
    for first in reversed(range(max(len(words) - 3, 0), len(words))):
        code = "".join(words[first:]).rpartition(":")[2].rstrip(".")
        if len(code) == deal_codes.LENGTH and set(code) <= set(deal_codes.ALPHABET):
            return code
    if len(words) > deal_codes.LENGTH or len("".join(words)) > 4 * deal_codes.LENGTH:
        return await deal_codes.of_pasted(app.db, read_deal(typed))
    raise Refusal(
        Phrase("{typed} is neither a deal code, which has 10 letters and digits, nor 104 cards.")(
            typed=Quoted(typed)
        )
    )


async def chosen(
    app: App, visit: Visit, code: str, consent: Consent | None, *, lists_earlier: bool = False
) -> Board:
    """With `lists_earlier`, the player has been told that a past game may be listed for it."""
    deal = await deal_codes.deal_for(app.db, code)
    if deal is None:
        unknown = Phrase(
            "No deal has the code {typed}. A code works only with the bot that gave it; "
            "for a deal from elsewhere, paste its 104 cards."
        )
        raise Refusal(unknown(typed=Quoted(code)))
    # A hint on these cards is help with them, even if that game was left before its first move.
    met = await games.with_deal(app.db, visit.user_id, deal)
    helped = any(each.helped and each.state == State.UNPLAYED for each in met)
    start = Start(Kind.CHOSEN, Game(deal), code, aided=True, helped=helped)
    board = await new(app, visit, start, consent)
    if not await challenges.exists(app.db, visit.server_id, code):
        return board
    first = await sharing.first_attempt(app, visit, deal)
    if first and (first == board.game_id or lists_earlier):
        await sharing.enter(app, visit, code, first)
    if first == board.game_id:
        note = Phrase(
            "Once you move, your result is listed under Results where this deal was shared."
        )
    else:
        note = Phrase("You have played this deal before. Results lists only a first attempt.")
    return replace(board, view=replace(board.view, news=saying(*board.view.news.notes, note)))


async def retry(
    app: App, visit: Visit, game_id: int, revision: int, moves: int, consent: Consent | None
) -> Board:
    """An unranked game from where a finished one stood after `moves` moves."""
    past = await revealed_game(app, visit, game_id)
    game = past.game.up_to(moves)
    if past.revision != revision or game.table.status is not Status.PLAYING:
        raise Refusal(Phrase("That game has changed since its review. Review it again."))
    return await new(app, visit, Start(Kind.RETRY, game, past.code, aided=True), consent)


async def _new(
    app: App,
    visit: Visit,
    held: list[StoredGame],
    notes: list[Phrase],
    wanted: Start | Difficulty,
    consent: Consent | None,
) -> Board:
    if held and _is_already(held[0], wanted, consent):
        return await show(app, visit, saying(Phrase("Already dealt: this is your game.")))
    at_stake = [each for each in held if policy_of(each, app.now()).is_at_stake]
    if held:
        await _ask_to_give_up(app, held[0], at_stake, consent)
    if any(as_ended(each)[1] is State.WON for each in at_stake):
        notes.append(COUNTS_AS_WON)
    try:
        await _replace(app, visit, held, wanted)
    except ConflictError:
        # If a move got in first, ask about the game as it now is. If a new game did, show that.
        latest = await current_game(app, visit)
        if latest and held and latest.id == held[0].id:
            return await new(app, visit, wanted, consent)
        return await show(app, visit)
    is_retry = isinstance(wanted, Start) and wanted.kind is Kind.RETRY
    dealt = Phrase("Here is that table again.") if is_retry else DEALT
    return await show(app, visit, saying(*notes, dealt))


def _is_already(current: StoredGame, wanted: Start | Difficulty, consent: Consent | None) -> bool:
    """Whether the game in play is the one asked for, as it is after a double press."""
    if current.state is not State.PLAYING:
        return False
    if isinstance(wanted, Start):
        return (current.kind, current.game) == (wanted.kind, wanted.game)
    is_used = consent is not None and game_asked_about(consent) != current.id
    return is_used and current.kind is Kind(wanted) and current.is_untouched


async def _ask_to_give_up(
    app: App, current: StoredGame, at_stake: list[StoredGame], consent: Consent | None
) -> None:
    costs = []
    for each in at_stake:
        cost = await costs_of_giving_up(app, each)
        if cost and each is not current:
            costs.append(Phrase("The game that waits is abandoned too."))
        costs += cost
    # A Confirm counts only for the game that it asked about.
    can_be_undone = current.state is State.LOST and policy_of(current, app.now()).is_open
    if can_be_undone and consent and game_asked_about(consent) != current.id:
        costs.append(Phrase("It can then no longer be undone."))
    if costs:
        question = [Phrase("Abandon your game for a new one?"), *costs[:12]]
        ask_about(app, current, question, consent)


async def _replace(
    app: App, visit: Visit, held: list[StoredGame], wanted: Start | Difficulty
) -> None:
    """Ends the player's games, and begins one. Raises `ConflictError` if any has changed."""
    await players.add(app.db, visit.user_id)
    await servers.add(app.db, visit.server_id)
    if isinstance(wanted, Start):
        start = wanted
    elif wanted is Difficulty.RANDOM:
        start = Start(Kind.RANDOM, Game(shuffled_deal()))
    else:
        graded = await app.workers.quick.think(visit.user_id, graded_deal, wanted)
        start = Start(Kind(wanted), Game(graded.deal))
    now = app.now()
    ranked_in = {each.server_id for each in held if each.daily and each.state in UNDER_WAY}
    async with app.changing(*ranked_in) as tx:
        number = await next_number(tx, visit)
        for each in held:
            if policy_of(each, now).is_at_stake:
                each = await save_within(tx, each, *as_ended(each), now)
            elif each.state in UNDER_WAY:
                each = await save_within(tx, each, each.game, State.UNPLAYED, now)
            await games.make_way(tx, each)
        await games.begin(tx, visit.user_id, number, visit.server_id, start, now)


async def next_number(tx: Connection, visit: Visit) -> int:
    """Refuses if the player has deleted their data while the deal was being found."""
    if (number := await players.number_next_game(tx, visit.user_id)) is None:
        raise Refusal(DELETED)
    return number
