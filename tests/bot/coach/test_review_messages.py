from dataclasses import replace
from types import SimpleNamespace

from bot.coach.chat import hindsight, review
from bot.coach.looking_back import InHindsight, Reviewed
from oddeven.coaching.falls import Cause, Fall, Prospect
from oddeven.game import Game
from oddeven.hindsight import Hindsight
from oddeven.moves import FLIP, PLAY_SLOT
from oddeven.review import Findings, Mistake
from oddeven.solver import Result
from oddeven.table import Status
from render.language import ENGLISH
from storage.games import Kind, State
from storage.players import Preferences
from tests.recorded import case

CLIFF = case("review-cliff")
# Moves 124 to 126 as one press: the last put up 7♦, and lost the game.
PRESSED = Game(CLIFF.deal, (*CLIFF.steps[:123], CLIFF.moves[123:126], *CLIFF.steps[126:]))


def stored(game):
    preferences = replace(Preferences(), text_board=True)
    return SimpleNamespace(
        id=7,
        number=1,
        kind=Kind.RANDOM,
        revision=3,
        game=game,
        state=State.LOST,
        preferences=preferences,
    )


def words(reply):
    return "\n".join(getattr(item, "content", "") for item in reply.items).replace("\ufe0e", "")


def retries(reply):
    rows = [item for item in reply.items if hasattr(item, "children")]
    return [b.custom_id for row in rows for b in row.children if b.label == "Retry from here"]


def findings(game):
    mistake = Mistake.of(game, 125, FLIP, 1.0, 0.0)
    chart = [Prospect(count, 0.9) for count in range(0, 100, 5)]
    chart += Prospect(110, 0.6), Prospect(125, 1.0), Prospect(126, 0.0), Prospect(223, 0.0)
    luck = Fall(chart[19], chart[20], Cause.LUCK)
    fatal = Fall(chart[21], chart[22], Cause.DECISION, mistake.kind, 1)
    return Findings(Status.LOST, 69, tuple(chart), (mistake,), (luck, fatal), mistake.kind)


async def test_a_review_in_words_opens_with_its_verdict_names_each_fall_and_reaches_the_ending():
    said = words(await review(ENGLISH, Reviewed(stored(CLIFF), findings(CLIFF))))
    assert said.splitlines()[2] == str(findings(CLIFF).verdict)
    assert "The luck of the cards cut your chance from 90% to 60%." in said
    assert "**First pass, stock 1** · You played 7♦." in said
    assert "- Lost: 0%" in said


async def test_a_mistake_inside_a_press_is_told_from_the_table_that_was_pressed_on():
    reply = await review(ENGLISH, Reviewed(stored(PRESSED), findings(PRESSED)))
    stock = CLIFF.up_to(123).table.stock_size
    assert f"stock {stock}** · Your press here went on to play 7♦." in words(reply)
    assert [custom_id.endswith(":123") for custom_id in retries(reply)] == [True]


async def test_two_mistakes_in_one_press_share_its_table_and_its_button():
    found = findings(PRESSED)
    earlier = Mistake.of(PRESSED, 123, FLIP, 1.0, 0.8)
    found = replace(found, mistakes=(*found.mistakes, earlier))
    reply = await review(ENGLISH, Reviewed(stored(PRESSED), found))
    assert ("**1.**" in words(reply), "**2.**" in words(reply)) == (True, True)
    assert (retries(reply), len(reply.files)) == (["retry:7:3:123"], 1)


async def test_hindsight_names_the_winning_move_and_owns_to_what_is_undecided():
    found = Hindsight(Result.WINNABLE, (PLAY_SLOT[5],), 0, later_undecided=True)
    said = words(await hindsight(ENGLISH, InHindsight(stored(CLIFF), found)))
    assert "A later one is undecided." in said
    assert "The winning move was to play A♣." in said
