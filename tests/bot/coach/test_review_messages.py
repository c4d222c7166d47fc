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
from oddeven.wording.moments import name_of_table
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
    fatal = Fall(chart[21], chart[22], Cause.DECISION, mistake.kind, 1, 125)
    return Findings(game, 69, tuple(chart), (mistake,), (luck, fatal), mistake.kind)


async def test_a_review_in_words_opens_with_its_verdict_names_each_fall_and_reaches_the_ending():
    said = words(await review(ENGLISH, Reviewed(stored(CLIFF), findings(CLIFF), None, False, None)))
    assert said.splitlines()[2] == str(findings(CLIFF).verdict)
    assert (
        f"Bad luck cut your chance from 90% ({name_of_table(CLIFF.up_to(95).table)}) to 60%."
        in said
    )
    assert "**Pass 1, stock 1, 33/104** · You took 7♦." in said
    assert "- Lost: 0%" in said


async def test_a_mistake_says_which_card_gets_stuck():
    said = words(await review(ENGLISH, Reviewed(stored(CLIFF), findings(CLIFF), None, False, None)))
    assert "from 100% to 0%.\n**Coach:** Leave 7♦. If 7♦ is taken, 8♣ gets stuck" in said


async def test_a_chance_at_the_end_that_is_not_known_is_not_given():
    found = replace(findings(CLIFF.up_to(130)), prospects=(Prospect(0, 0.9),), falls=())
    said = words(await review(ENGLISH, Reviewed(stored(found.game), found, None, False, None)))
    assert "At the end" not in said


async def test_a_win_that_the_bot_played_past_is_shown_from_the_table_that_was_pressed_on():
    found = Hindsight(Result.WINNABLE, (*CLIFF.moves[:125], FLIP), 125)
    reply = await hindsight(ENGLISH, InHindsight(stored(PRESSED), found))
    assert "played on (Pass 1, stock 1, 33/104). The winning move was to leave 7♦." in words(reply)
    assert retries(reply) == ["retry:7:3:123"]


async def test_hindsight_names_the_winning_move_and_owns_to_what_is_undecided():
    found = Hindsight(Result.WINNABLE, (PLAY_SLOT[5],), 0, later_undecided=True)
    said = words(await hindsight(ENGLISH, InHindsight(stored(CLIFF), found)))
    assert "A later one is undecided." in said
    assert "The winning move was to play A♣." in said
