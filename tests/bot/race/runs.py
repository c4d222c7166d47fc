"""Opening a race, and running it to a chosen result."""

from bot.race import opening, running
from oddeven.choices import Choice
from storage import public_messages, races
from tests.bot.club import SERVER


def choice_for(puzzle, begun, *, wins):
    """The next choice on the way to solving the puzzle, or one that forfeits it."""
    if wins:
        return puzzle.answer(begun)[len(begun)]
    return next(choice for choice in Choice if not puzzle.answer((*begun, choice)))


def marks_of(run):
    return "".join(str(int(each.is_solved)) for each in run.tries)


async def opened(club, visit, **options):
    async def announce(view):
        await public_messages.locate(club.db, view.race.id, 1, 1)

    return await opening.open_race(club.app, visit, announce, **options)


async def run(club, visit, race_id, marks, seconds_a_puzzle=10):
    """Presses Go, and then solves or forfeits a puzzle for each mark."""
    began = club.time * 1000
    shown = await running.go(club.app, visit, race_id, began)
    puzzles = (await races.get(club.db, SERVER, race_id)).puzzles
    while (number := len(shown.run.tries)) < len(marks):
        choice = choice_for(puzzles[number], shown.run.line, wins=marks[number] == "1")
        at = began + (number + 1) * seconds_a_puzzle * 1000
        shown = await running.press(club.app, visit, race_id, shown.run.revision, choice, at)
    assert marks_of(shown.run) == marks
    return shown
