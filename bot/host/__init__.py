"""The features put together as one Discord client, and run as a process."""

from importlib import import_module
from pkgutil import walk_packages

import bot


def load_features() -> None:
    """Imports every feature's chat, which registers its commands and handlers."""
    for module in walk_packages(bot.__path__, "bot."):
        if module.name.split(".")[2:3] == ["chat"]:
            import_module(module.name)
