import io
import json
import re
from pathlib import Path

import pytest

from oddeven.notation import read_record, write_record
from tests.recorded import LOST, RECORDED, WON, game_of

NEARLY_WON = WON.up_to(len(WON.moves) - 12)


def save(game, name="game.txt"):
    Path(name).write_text(write_record(game))
    return name


def continued(game, moves):
    return read_record(f"{write_record(game)} {moves}").table


def test_replay_prints_a_checkpoint_and_the_score_one_line_a_file(oddeven):
    names = [save(game_of(game), f"{number}.txt") for number, game in enumerate(RECORDED[:3])]
    outcome = oddeven("replay", *names, "--json")
    assert outcome.code == 0
    for line, recorded in zip(outcome.out.splitlines(), RECORDED[:3], strict=True):
        end = recorded["checkpoints"][-1]
        assert json.loads(line) == {
            **end,
            "score": sum([*end["odd"].values(), *end["even"].values()]),
        }


def test_replay_reads_standard_input_and_draws_the_table(oddeven, monkeypatch):
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO(write_record(WON).encode("utf-16")))
    )
    assert oddeven("replay", "-", "--png", "table.png").out.startswith("-: won, 104/104")
    assert Path("table.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_record_reads_the_same_however_it_was_saved(oddeven, encoding):
    text = f"# café\n{write_record(WON)}".replace(" ", "\u00a0").replace("\n", "\r\n")
    Path("game.txt").write_bytes(text.encode(encoding))
    assert oddeven("replay", "game.txt").out.startswith("game.txt: won, 104/104")


def test_one_picture_cannot_show_two_files(oddeven):
    outcome = oddeven("replay", save(WON), save(WON), "--png", "table.png")
    assert (outcome.code, outcome.err) == (1, "--png draws one table: give it one FILE.\n")


def test_a_picture_that_cannot_be_written_is_named(oddeven):
    outcome = oddeven("replay", save(WON), "--png", "nowhere/table.png")
    assert outcome.code == 1
    assert outcome.err.startswith(f"{Path('nowhere/table.png')}: ")


def test_solves_moves_win_from_the_records_end(oddeven):
    answer = json.loads(oddeven("solve", save(NEARLY_WON), "--json").out)
    assert answer["result"] == "winnable"
    assert continued(NEARLY_WON, answer["moves"]).score == 104


def test_solve_tells_a_proven_loss_from_a_spent_budget(oddeven):
    files = save(LOST, "lost.txt"), save(LOST.up_to(0), "dealt.txt")
    answers = map(json.loads, oddeven("solve", *files, "--json", "--budget", 1).out.splitlines())
    assert [(a["result"], a["moves"]) for a in answers] == [("lost", ""), ("unknown", "")]


def test_a_hint_is_one_legal_move_and_its_reason(oddeven):
    answer = json.loads(oddeven("hint", save(NEARLY_WON), "--json").out)
    assert set(answer) == {"move", "choice", "why"}
    assert answer["choice"] == ("leave" if answer["move"] in "fr" else "take")
    assert answer["move"] in map(str, NEARLY_WON.table.legal_moves())


def test_played_out_hints_reach_the_end_that_they_report(oddeven):
    answer = json.loads(oddeven("hint", save(NEARLY_WON), "--json", "--play-out").out)
    end = continued(NEARLY_WON, answer["moves"])
    assert (answer["status"], answer["score"]) == (end.status, end.score)
    assert answer["status"] != "playing"


def test_a_review_prints_its_accuracy_chances_and_mistakes(oddeven):
    record = save(LOST.up_to(25))
    answer = json.loads(oddeven("review", record, "--json").out)
    assert [answer["prospects"][end]["move_count"] for end in (0, -1)] == [0, 25]
    assert answer["mistakes"]
    printed = oddeven("review", record).out
    assert f"accuracy {answer['accuracy']} · {answer['verdict']}" in printed
    assert all(mistake["why"] in printed for mistake in answer["mistakes"])


def test_a_finished_game_has_no_hint(oddeven):
    answer = json.loads(oddeven("hint", save(LOST), "--json").out)
    assert answer == {"move": None, "choice": None, "why": "The game is over: it was lost."}


@pytest.mark.parametrize("command", ["replay", "solve", "hint"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "There is no deal"),
        (b"\x89PNG\r\n\x1a\n\0\0", "save it as UTF-8"),
        (write_record(WON).encode("utf-16-le"), "save it as UTF-8"),
        (b"deal: AS ZZ", "Card 2 of the deal"),
        (write_record(WON.up_to(0)).encode() + b"f x", "Move 2"),
        (write_record(WON.up_to(0)).encode() + b"r", "Move 1 (r) is illegal"),
        ((write_record(WON) + "#" * 35_000).encode("utf-16"), "at most 64 KiB"),
    ],
    ids=["missing", "empty", "binary", "unmarked", "card", "token", "illegal", "huge"],
)
def test_a_bad_file_gets_one_line_and_the_rest_are_still_read(oddeven, command, content, cause):
    if content is not None:
        Path("bad.txt").write_bytes(content)
    outcome = oddeven(command, "bad.txt", save(WON), "--json")
    bad, good = map(json.loads, outcome.out.splitlines())
    assert outcome.code == 1
    assert outcome.err == f"{bad['error']}\n"
    assert bad["error"].startswith("bad.txt: ")
    assert cause in bad["error"]
    assert "error" not in good


@pytest.mark.parametrize(
    "arguments", [(), ("replay",), ("solve", "x", "--budget", "0"), ("demo", "--port", "0")]
)
def test_wrong_arguments_get_the_usage(oddeven, arguments):
    outcome = oddeven(*arguments)
    assert outcome.code == 2
    assert outcome.err.startswith("usage: oddeven")


def test_the_manuals_example_prints_what_the_manual_says(oddeven):
    manual = (Path(__file__).parents[3] / "docs" / "command-line.md").read_text(encoding="utf-8")
    record, answer = re.findall(r"(?s)```(?:text|json)\n(.*?)```", manual)
    Path("example.txt").write_text(record)
    assert json.loads(oddeven("replay", "example.txt", "--json").out) == json.loads(answer)
