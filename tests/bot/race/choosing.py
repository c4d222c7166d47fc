"""A racer who knows the answers."""

from oddeven.choices import Choice


def choice_for(puzzle, begun, *, wins):
    """The next choice on the way to solving the puzzle, or one that forfeits it."""
    if wins:
        return puzzle.answer(begun)[len(begun)]
    return next(choice for choice in Choice if not puzzle.answer((*begun, choice)))


def marks_of(run):
    return "".join(str(int(each.is_solved)) for each in run.tries)
