"""How a use case says no, or asks first. Either way it raises, and nothing has been done."""

from collections.abc import Sequence
from dataclasses import dataclass

from oddeven.wording import Phrase, PhrasedError, sentences

CANCELLED = Phrase("Cancelled. Nothing has changed.")
# Translators: adds the full stop to a reason such as "The waste is empty".
AS_A_SENTENCE = Phrase("{reason}.")


DELETED = Phrase("Your data has been deleted.")

QUESTION_SECONDS = 5 * 60


class Refusal(PhrasedError):
    """Nothing was done, for the reason in `phrase`."""


class NoGame(Refusal):
    """A refusal that comes with a Play button, which shows the player's game or deals one."""


class NotInServer(Refusal):
    """A refusal that adding the bot to the server would put right."""


@dataclass(frozen=True, slots=True)
class Consent:
    """A press of Confirm, and what its question was about."""

    about: str
    asked_at: int


class Question(Exception):
    """Nothing was done yet. The same call with `consent` goes ahead."""

    def __init__(self, phrases: Sequence[Phrase], consent: Consent) -> None:
        super().__init__(sentences(phrases))
        self.phrases, self.consent = phrases, consent


def confirm(question: Sequence[Phrase], about: str, consent: Consent | None, now: int) -> None:
    """Raises `Question` unless `consent` is recent and was given for the same `about`."""
    if consent is None:
        preface = []
    elif consent.about != about:
        preface = [Phrase("Things have changed since you were asked.")]
    elif now - consent.asked_at > QUESTION_SECONDS:
        preface = [Phrase("That question had expired.")]
    else:
        return
    raise Question([*preface, *question], Consent(about, now))
