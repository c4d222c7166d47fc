import io
import json
import re

import pytest
from discord import ButtonStyle
from PIL import Image

from oddeven import choices
from oddeven.choices import Choice
from oddeven.game import Game
from oddeven.moves import FLIP, PLAY_SLOT, REDEAL
from oddeven.notation import read_record
from oddeven.three_steps import RULE, rule_takes
from render import words
from render.board import draw_table
from render.frame import Frame
from tests.bot.simulated import forge
from tests.recorded import LOST, WON

CONTROLS = ["Undo", "Hint", "More"]


def first(game, condition):
    """How many moves it takes `game` to reach a position that meets the condition."""
    return next(n for n in range(len(game.moves)) if condition(game.up_to(n).position))


async def test_play_deals_a_private_board_with_its_picture_and_buttons(world, ann):
    board = await ann.slash("play")
    table = (await ann.stored()).game.table
    assert board.private
    assert "0/104" in board.text
    assert "Stock 95" in board.text
    assert [len(row) for row in board.rows] == [1, 3, 3, 3, 3, 3, 1]
    assert board.labels[:4] == ["Start", *CONTROLS]
    assert board.labels[4:16] == [*map(str, table.reserve), "Waste –", "Flip", "Redeal"]
    assert await world.file(board) == draw_table(Frame(table))
    assert board.pictures[0].description == words.alt_text(Frame(table))
    assert (await ann.slash("play")).labels == board.labels


async def test_a_press_edits_its_board_in_place_with_one_request(world, ann):
    board = await ann.deal(WON)
    before = len(world.env.http_requests)
    flipped = await ann.press(board, "Flip")
    assert len(world.env.http_requests) == before + 1
    assert (flipped.id, len(flipped.message.attachments)) == (board.id, 1)
    assert "Stock 94" in flipped.text
    assert "Turned a card." in flipped.text
    assert flipped.labels[:2] == [f"Take {WON.deal[9]}", "Leave it"]


async def test_a_game_is_won_by_its_buttons(world, ann):
    board = await ann.play(await ann.deal(WON), WON.moves)
    assert "104/104" in board.text
    assert "You won!" in board.text
    assert "Undo" not in board.labels
    assert read_record((await world.file(await ann.slash("export"))).decode()) == WON
    assert read_record((await world.file(await ann.press(board, "Export"))).decode()) == WON
    fresh = await ann.press(board, "New game")
    assert (fresh.id, "0/104" in fresh.text) == (board.id, True)


async def test_a_lost_board_says_so_and_can_be_undone(ann):
    await ann.deal(LOST)
    board = await ann.jump_to(LOST, len(LOST.moves) - 1)
    board = await ann.play(board, LOST.moves[-1:])
    assert "Lost:" in board.text
    assert "New game" in board.labels
    undone = await ann.press(board, "Undo")
    assert undone.labels[2:5] == CONTROLS
    assert (await ann.stored()).game.moves == LOST.moves[:-1]


async def test_commands_do_what_the_buttons_do(ann):
    await ann.deal(WON)
    assert "Stock 94" in (await ann.slash("flip")).text
    assert "Stock 95" in (await ann.slash("undo")).text
    assert "still holds 95" in (await ann.slash("redeal")).text
    await ann.jump_to(WON, WON.moves.index(REDEAL))
    redealt = await ann.slash("redeal")
    assert "and redealt." in redealt.text
    assert "Pass 2" in redealt.text


async def test_move_takes_cards_as_typed_and_suggests_the_playable(world, ann):
    await ann.deal(LOST)  # the reserve is 2♣ K♠ 6♣ 4♦ Q♠ A♥ 4♠ 7♣ 2♦
    offered = await ann.actor.autocomplete(world.channel, "solitaire move", "card", "2")
    assert [choice["name"] for choice in offered] == ["2♣ (slot 1)", "2♦ (slot 9)"]
    assert "2♣ went up." in (await ann.slash("move", card=offered[0]["value"])).words
    assert "A♥ went up." in (await ann.slash("move", card="ace of hearts", pile="odd")).words
    assert "fits the even pile" in (await ann.slash("move", card="9", pile="odd")).words
    assert "K♠ has to wait: spades want A♠ or 2♠" in (await ann.slash("move", card="ks")).words
    refused = await ann.slash("move", card="**@everyone** <@1>")
    assert r"“\*\*\@everyone\*\* \<\@1\>” is not a card" in refused.text
    assert (await ann.stored()).game.table.score == 2


async def test_a_wrong_deal_is_refused_and_the_game_is_kept(ann):
    await ann.deal(WON)
    assert "Card 12 of the deal" in (await ann.slash("new", deal="AS " * 11 + "ZZ")).text
    assert "neither a deal code" in (await ann.slash("new", deal="abc")).text
    assert "not both" in (await ann.slash("new", deal="0123456789", difficulty="hard")).text
    assert (await ann.stored()).game.deal == WON.deal


async def test_a_board_works_after_a_restart_and_a_month_of_silence(world, ann):
    board = await ann.deal(WON)
    await world.down_until("2026-02-01T00:00Z")
    assert "Stock 94" in (await ann.press(board, "Flip")).text


async def test_a_stale_press_changes_nothing_and_shows_the_table(ann):
    old = await ann.deal(WON)
    await ann.slash("flip")
    refreshed = await ann.press(old, "Flip")
    assert (refreshed.id, "Stock 94" in refreshed.text) == (old.id, True)
    assert "did nothing" in refreshed.text


async def test_someone_elses_press_gets_a_private_refusal(world, ann, bob):
    await ann.prefer(public_board="on")
    board = await ann.deal(WON)
    assert (board.private, "Ann" in board.text) == (False, True)
    for label in ("Flip", "More"):
        refusal = await bob.press(board, label)
        assert (refusal.private, "someone else's game" in refusal.text) == (True, True)
    assert "Stock 95" in world.posts()[0].text
    assert (await bob.press(refusal, "Play")).private
    assert (await ann.press(board, "Flip")).id == board.id


async def test_an_old_public_board_is_never_redrawn_with_the_daily(world, ann):
    await ann.prefer(public_board="on")
    old = await ann.deal(WON)
    assert (await ann.slash("daily")).private
    answer = await ann.press(old, "Flip")
    assert (answer.private, "Daily" in answer.text) == (True, True)
    assert (await ann.slash("play")).private
    assert [post.text for post in world.posts()] == [old.text]


async def test_abandoning_and_resigning_ask_first(ann):
    board = await ann.press(await ann.deal(WON), "Flip")
    question = await ann.press(await ann.press(board, "More"), "New game")
    assert (question.private, question.labels) == (True, ["Confirm", "Cancel"])
    assert "counts as a loss" in question.text
    board = await ann.press(question, "Cancel")
    assert "Stock 94" in board.text
    question = await ann.press(await ann.press(board, "More"), "Resign")
    assert "Resigned" in (await ann.press(question, "Confirm")).text


async def test_a_question_lasts_five_minutes(world, ann):
    await ann.slash("play")
    question = await ann.slash("resign")
    await world.wait(301)
    question = await ann.press(question, "Confirm")
    assert "expired" in question.text
    assert "Resigned" in (await ann.press(question, "Confirm")).text


async def test_nothing_that_is_sent_depends_on_an_unturned_card(world, ann, bob):
    sent = []
    for player, deal in ((ann, WON.deal), (bob, WON.deal[:10] + WON.deal[10:][::-1])):
        board = await player.press(await player.deal(Game(deal)), "Flip")
        board = await player.press(board, "Hint")
        body = json.dumps(world.env.http_requests[-1].json)
        sent.append((body.replace(str((await player.stored()).id), ""), await world.file(board)))
    assert sent[0] == sent[1]
    assert "table.png" in sent[0][0]


async def test_a_game_is_played_with_two_buttons_that_keep_their_places(world, ann):
    board, start = await ann.deal(WON), Game(WON.deal).position
    presses, shapes = choices.play_by(start, rule_takes), set()
    assert (board.labels[:2], "Take: the card" in board.pictures[0].description) == (
        ["Start", "Undo"],
        True,
    )
    board = await ann.press(board, "Start")
    for step in presses[1:]:
        table = (await ann.stored()).game.table
        assert [label.split()[0] for label in board.labels[:2]] == ["Take", "Leave"]
        assert ("redeal" in board.labels[1]) == table.can_redeal
        if "Finish" in board.labels:
            board = await ann.press(board, "Finish")
        else:
            shapes.add((board.text.count("\n"), *map(len, board.rows)))
            board = await ann.press(board, board.button_for(choices.choice_made(table, step[0])))
    assert ((await ann.stored()).game.steps, "You won!" in board.text) == (presses, True)
    assert len(shapes) == 1
    assert (await world.file(board)).startswith(b"GIF")


async def test_take_and_leave_are_commands_too_and_undo_takes_back_the_whole_press(ann):
    await ann.deal(LOST)
    before = (await ann.slash("leave")).labels, (await ann.stored()).game
    board = await ann.slash("take")
    step = choices.press(before[1].position, Choice.TAKE)
    assert ((await ann.stored()).game, len(step) > 1) == (before[1].take(step), True)
    assert f"{before[1].table.waste_top} took the slot of" in board.words
    assert ((await ann.press(board, "Undo")).labels, (await ann.stored()).game) == before


async def test_a_card_that_cannot_be_taken_has_a_dead_button_and_a_reason(ann):
    await ann.deal(LOST)
    count = first(LOST, lambda at: not choices.allows(at.table, Choice.TAKE))
    assert (await ann.jump_to(LOST, count)).button_for(Choice.TAKE).disabled
    assert "no free slot" in (await ann.slash("take")).text


async def test_the_card_buttons_fold_away_by_the_setting(ann):
    await ann.prefer(by_hand="off")
    assert [len(row) for row in (await ann.slash("play")).rows] == [1, 3, 1]


@pytest.mark.parametrize("button", ["act:{game}:0:skip", "turbo", "resign", "prefer:pace:quick"])
async def test_a_button_that_this_release_does_not_know_says_so_and_offers_the_game(
    world, ann, button
):
    board, before = await ann.deal(WON), await ann.stored()
    answer = await forge(world, ann, button.format(game=before.id))
    assert "don't know that button" in answer.text
    assert (await ann.press(answer, "Play")).labels == board.labels
    assert await ann.stored() == before


async def test_finish_appears_beside_the_two_buttons_and_wins(ann):
    await ann.deal(WON)
    count = first(WON, choices.finish)
    assert "Finish" not in (await ann.jump_to(WON, count - 1)).labels
    board = await ann.jump_to(WON, count)
    assert board.labels[2] == "Finish"
    assert "104/104" in (await ann.press(board, "Finish")).text


async def test_only_cards_that_fit_are_live_and_without_highlights_every_card_is(ann):
    board = await ann.deal(LOST)
    assert [slot for slot in range(9) if not board.button_for(PLAY_SLOT[slot]).disabled] == [
        0,
        5,
        8,
    ]
    assert {button.style for button in board.buttons[2:]} == {ButtonStyle.secondary}
    await ann.prefer(highlights="off")
    board = await ann.slash("play")
    assert {(b.style, b.disabled) for b in board.buttons[4:13]} == {(ButtonStyle.secondary, False)}
    assert "K♠ has to wait" in (await ann.press(board, board.button_for(PLAY_SLOT[1]))).words


async def test_without_highlights_suggestions_do_not_tell_which_cards_fit(world, ann):
    await ann.deal(LOST)
    await ann.prefer(highlights="off")
    offered = await ann.actor.autocomplete(world.channel, "solitaire move", "card", "")
    assert " ".join(choice["value"][:2] for choice in offered) == "2♣ K♠ 6♣ 4♦ Q♠ A♥ 4♠ 7♣ 2♦"


@pytest.mark.parametrize("deck", ["four-colour", "high-contrast"])
async def test_the_chosen_deck_is_drawn(world, ann, deck):
    classic = await world.file(await ann.deal(WON))
    await ann.prefer(deck=deck)
    assert await world.file(await ann.slash("play")) != classic


async def test_a_text_board_takes_the_pictures_place(ann):
    board = await ann.deal(LOST)
    panel = await ann.press(await ann.press(board, "More"), "Settings")
    board = await ann.press(await ann.press(panel, "Table: picture"), "Back to game")
    assert (board.pictures, board.message.attachments) == ([], [])
    assert words.text_board(Frame(LOST.up_to(0).table)) in board.words
    assert "Stock 94" in (await ann.press(board, board.button_for(FLIP))).text


async def test_seen_cards_lists_the_waste_and_the_second_pass(ann):
    await ann.deal(WON)
    count = WON.moves.index(REDEAL) + 2
    seen = await ann.press(await ann.press(await ann.jump_to(WON, count), "More"), "Seen cards")
    table = WON.up_to(count).table
    assert re.findall(r"\w+[♠♥♦♣]", seen.text) == [*map(str, table.waste[::-1] + table.seen_stock)]


async def test_a_newcomer_has_the_rule_on_every_board_until_they_have_finished_a_game(ann):
    assert str(RULE) in (await ann.slash("play")).text
    await ann.resign()
    await ann.deal(LOST)
    board = await ann.jump_to(LOST, len(LOST.moves) - 1)
    assert str(RULE) in board.text
    await ann.play(board, LOST.moves[-1:])
    assert str(RULE) not in (await ann.slash("new")).text


async def test_an_old_menu_resigns_its_own_game_or_none(world, ann):
    await ann.press(await ann.slash("play"), "Flip")
    old, question = await ann.stored(), await ann.slash("resign")
    await ann.press(await ann.slash("new"), "Confirm")
    await ann.slash("flip")
    answer = await forge(world, ann, f"resign:{old.id}", f"seen:{old.id}")
    assert "That game is over" in answer.text
    assert "Confirm" not in (await ann.press(question, "Confirm")).labels
    assert (await ann.stored()).state == "playing"


async def test_help_teaches_with_pictures_and_leads_to_a_game(world, ann):
    lessons = await ann.slash("help")
    assert (str(RULE) in lessons.text, str(choices.STOPS) in lessons.text) == (True, True)
    assert len(lessons.text.split()) < 360
    assert all(picture.description for picture in lessons.pictures)
    for index in range(2):
        assert Image.open(io.BytesIO(await world.file(lessons, index))).format == "PNG"
    assert "Stock 95" in (await ann.press(lessons, "Play")).text


async def test_a_shared_game_offers_its_deal_to_the_channel(world, ann, bob):
    await ann.slash("play")
    deal, ended = (await ann.stored()).game.deal, await ann.resign()
    shared = await ann.press(ended, "Share")
    assert (shared.private, shared.pictures) == (False, [])
    assert "just shared" in (await ann.press(ended, "Share")).text
    assert (await bob.press(shared, "Play this deal")).private
    code = re.search("`([0-9A-Z]{10})`", ended.text)[1]
    await ann.slash("new", deal=code.lower())
    assert (await ann.stored()).game.deal == (await bob.stored()).game.deal == deal
    assert [post.text for post in world.posts()] == [shared.text]


async def test_the_same_game_goes_on_in_a_dm(ann):
    await ann.press(await ann.deal(WON), "Flip")
    in_dm = ann.in_dm()
    assert "Stock 93" in (await in_dm.press(await in_dm.slash("play"), "Flip")).text


async def test_privacy_downloads_and_deletes(world, ann):
    board = await ann.deal(WON)
    page = await ann.slash("privacy")
    data = json.loads(await world.file(await ann.press(page, "Download my data")))
    assert (data["user_id"], len(data["games"])) == (str(ann.id), 1)
    question = await ann.press(page, "Delete my data")
    assert "Nothing has changed" in (await ann.press(question, "Cancel")).text
    question = await ann.press(await ann.slash("privacy"), "Delete my data")
    assert "deleted" in (await ann.press(question, "Confirm")).text
    assert "no longer stored" in (await ann.press(board, "Flip")).text


async def test_a_new_game_is_public_only_while_the_player_wants_it_so(world, ann):
    await ann.prefer(public_board="on")
    menu = await ann.press(await ann.slash("play"), "More")
    assert not (await ann.press(menu, "New game")).private
    await ann.resign()
    ended = world.posts()[-1]
    await ann.prefer(public_board="off")
    assert (await ann.press(ended, "New game")).private
    assert world.posts()[-1].text == ended.text
