"""Runs the bot on a panel such as Pterodactyl, which starts one named file."""

import sys

from bot.cli import main

if __name__ == "__main__":
    main(sys.argv[1:] or ["run"])
