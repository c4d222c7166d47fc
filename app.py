"""Runs the bot on a panel such as Pterodactyl, which starts one named file."""

import logging
import sys

from bot.cli import main


def tell_the_panel(record: logging.LogRecord) -> bool:
    """The generic Python egg says "Starting" until it reads words that only its owner can set."""
    if str(record.msg).startswith("Ready as"):
        print('Online. The panel waits for "change this text 1" or "change this part".', flush=True)
    return True


if __name__ == "__main__":
    logging.getLogger("bot.host.client").addFilter(tell_the_panel)
    main(sys.argv[1:] or ["run"])
