"""A board's buttons, which keep their places from one press to the next."""

from functools import partial

from discord import ButtonStyle

from bot.chat import notices, tables
from bot.chat.replies import Item, button, row
from bot.coach import ShowReview
from bot.core.requests import Play
from bot.core.tables import Aid
from bot.daily import DayStandings
from bot.play import Act, Again, Export, GiveUp, More, Share
from bot.play.board import Board
from bot.practice import Learn
from oddeven.moves import FLIP
from render.language import Language
from storage.games import FINISHED


def playing_buttons(lang: Language, shown: Board) -> list[Item]:
    view, policy = shown.view, shown.policy
    act, finish = partial(Act, shown.game_id, shown.revision), ""
    if view.finish and policy.is_competing:
        turned = shown.turned + view.finish.count(FLIP)
        finish = lang.say("Finish at {number} turned", number=turned)
    rows = [
        tables.choice_row(view, act, finish),
        row(
            button(lang.say("Undo"), act(Aid.UNDO), enabled=policy.can_undo),
            button(lang.say("Hint"), act(Aid.HINT), enabled=not policy.is_competing),
            button(lang.say("More"), More(shown.game_id)),
        ),
        *tables.hand_rows(view, act),
    ]
    play_out = button(lang.say("Play it out"), act(Aid.PLAY_IT_OUT), ButtonStyle.success)
    if shown.is_dead:
        ways_on = [row(play_out, button(lang.say("Play on"), act(Aid.PLAY_ON)))]
        if policy.can_undo:
            review = button(lang.say("Resign and review"), GiveUp(shown.game_id, shown.revision))
            ways_on.append(row(_last_chance_button(lang, shown), review))
        rows[2:2] = ways_on
    elif shown.can_play_out:
        rows.insert(2, row(play_out))
    elif shown.course is not None:
        rows.append(row(button(lang.say("Learn in 2 minutes"), Learn())))
    return rows


def ended_buttons(lang: Language, shown: Board) -> list[Item]:
    game_id = shown.game_id
    first: list[Item] = [button(lang.say("New game"), Again(game_id), ButtonStyle.primary)]
    if shown.result and shown.result.has_other_game:
        first = [button(lang.say("Back to your other game"), Play(), ButtonStyle.primary)]
    second: list[Item] = [button(lang.say("More"), More(game_id))]
    if shown.state in FINISHED:
        first.append(button(lang.say("Review"), ShowReview(game_id)))
        if not shown.policy.why_secret:
            second.insert(0, button(lang.say("Export"), Export(game_id)))
        if shown.daily:
            standings = button(lang.say("Leaderboard"), DayStandings(shown.daily.daily_id))
            second.insert(0, standings)
        first.append(button(lang.say("Share"), Share(game_id)))
    rows = [row(*first), row(*second)]
    if shown.policy.can_undo:
        undo = button(lang.say("Undo"), Act(game_id, shown.revision, Aid.UNDO))
        rows.insert(1, row(_last_chance_button(lang, shown), undo))
    if shown.course is not None:
        rows.append(row(button(lang.say("Learn steps 2 and 3"), Learn(course=1))))
    if shown.result and shown.result.retry_waits:
        rows.append(row(notices.retry_button(lang)))
    return rows


def _last_chance_button(lang: Language, shown: Board) -> Item:
    back = Act(shown.game_id, shown.revision, Aid.LAST_CHANCE)
    return button(lang.say("Back to last chance"), back)
