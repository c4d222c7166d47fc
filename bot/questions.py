"""Asking before something that can't be taken back."""

from dataclasses import dataclass

QUESTION_SECONDS = 5 * 60


@dataclass(frozen=True, slots=True)
class Consent:
    """A press of Confirm, and what its question was about."""

    about: str
    asked_at: int


class Question(Exception):
    """Nothing was done yet. The same call with `consent` goes ahead."""

    def __init__(self, text: str, consent: Consent) -> None:
        super().__init__(text)
        self.consent = consent


def confirm(text: str, about: str, consent: Consent | None, now: int) -> None:
    """Returns only if `consent` is fresh, and is about things as they still stand."""
    if consent is None:
        preface = ""
    elif consent.about != about:
        preface = "Things have changed since you were asked. "
    elif now - consent.asked_at > QUESTION_SECONDS:
        preface = "That question had expired. "
    else:
        return
    raise Question(preface + text, Consent(about, now))
