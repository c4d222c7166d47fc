"""A language in which any text that bypasses the catalogue stands out."""

from render import language

PSEUDO = "el"


def forget_languages():
    language.available.cache_clear()
    language.language_for.cache_clear()


async def press(player, shown, tag):
    return await player.press(shown, next(b for b in shown.buttons if b.custom_id.startswith(tag)))
