"""Words about a game that several features use."""

from oddeven.three_steps import THREE_STEPS
from oddeven.wording import Phrase
from render.language import Language
from storage.games import Kind

_KIND_NAMES = {
    Kind.RANDOM: Phrase("Random deal"),
    Kind.EASY: Phrase("Easy deal"),
    Kind.NORMAL: Phrase("Normal deal"),
    Kind.HARD: Phrase("Hard deal"),
    Kind.DAILY: Phrase("Daily"),
    Kind.CHOSEN: Phrase("Chosen deal"),
    Kind.RETRY: Phrase("Retry, unranked"),
}


def which_game(lang: Language, number: int, kind: Kind) -> str:
    return lang.say("**Game {number}**", number=number) + f" · {kind_name(lang, kind)}"


def kind_name(lang: Language, kind: Kind) -> str:
    return lang.tell(_KIND_NAMES[kind])


def grade_of_daily(lang: Language, level: int | None, par: int | None) -> list[str]:
    """The labels for a daily's par and difficulty. A daily stored without a level has none."""
    if level is None:
        return []
    # Translators: par is the number of cards that the three steps turn to win this deal.
    return [lang.say("Par {number}", number=par), lang.say("Difficulty {level}/7", level=level)]


def deal_code(lang: Language, code: str | None) -> str:
    return "-# " + lang.say("Deal code `{code}`", code=code) if code else ""


def three_steps(lang: Language) -> list[str]:
    return [
        lang.say("**Step {number}.** {step}", number=number, step=step)
        for number, step in enumerate(THREE_STEPS, start=1)
    ]
