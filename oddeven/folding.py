"""Typed text, folded so that what means the same is the same: cards, dates, zones and records."""

import re
import unicodedata

_ALIKE = str.maketrans("♧♢♡♤❤ıø。、", "♣♦♥♠♥io.,") | {ord("œ"): "oe", ord("æ"): "ae"}
_DASHES = str.maketrans(dict.fromkeys("‐‒–—―−ー", "-"))  # a Japanese keyboard's hyphen gives ー
_KATAKANA = {hiragana: hiragana + 0x60 for hiragana in range(ord("ぁ"), ord("ゖ") + 1)}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_UNSEEN = ("Mn", "Me", "Cf")  # the Unicode categories of accents and invisible characters
_VOICING = "\u3099\u309a"  # these marks are no accents: バリ is Bali, and パリ is Paris


def folded(text: str) -> str:
    """Returns `text` in lower case, without accents, wide forms or invisible characters.

    Spaces and punctuation stay, with one form for each suit and for all dashes. Fold both sides of
    a comparison: クイーン becomes クイ-ン.
    """
    letters = unicodedata.normalize("NFKD", re.sub("[ºª°]", ".", text)).casefold()
    kept = (c for c in letters if c in _VOICING or unicodedata.category(c) not in _UNSEEN)
    return unicodedata.normalize("NFC", "".join(kept)).translate(_ALIKE | _DASHES | _KATAKANA)


def spellings(name: str) -> set[str]:
    """Returns the folded ways to type a name that we know: Fünf is funf or fuenf."""
    return {folded(name), folded(name.lower().translate(_UMLAUTS))}
