"""Turning a file that somebody saved into text."""


def decode_text(data: bytes) -> str:
    """Goes by the byte-order mark, else UTF-8, else Windows' ANSI. Raises `UnicodeError`.

    Detectors that guess from statistics misread short files, such as a .env with one accent.
    """
    from bs4 import UnicodeDammit  # here, to keep it out of the worker processes

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise UnicodeError("This is not a text file that Oddeven can read: save it as UTF-8")
    return text
