"""A racer who knows the answers."""

from bot.race import lines
from oddeven.choices import allows


def choice_for(puzzle, begun, *, wins):
    """The next choice on the way to solving the puzzle, or to forfeiting it."""
    onward = [line for line in puzzle.winning_lines if line.startswith(begun)]
    if wins:
        return lines.CHOICES[onward[0][len(begun)]]
    return lines.CHOICES[next(_losing_lines(puzzle, begun))[len(begun)]]


def _losing_lines(puzzle, begun):
    if not any(line.startswith(begun) for line in puzzle.winning_lines):
        yield begun
    elif begun not in puzzle.winning_lines:
        table = lines.after(puzzle.game.position, begun).table
        for choice, letter in lines.LETTERS.items():
            if allows(table, choice):
                yield from _losing_lines(puzzle, begun + letter)
