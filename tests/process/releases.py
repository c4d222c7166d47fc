"""What a released Oddeven left behind: its database, and the messages that it had posted.

Before a release, with a checkout of it at PATH:

    python -m tests.process.releases PATH

and commit what that writes in tests/data/releases/. The folders already there never change.
"""

import asyncio
import json
import shutil
import sys
import time
from pathlib import Path

from oddeven.notation import write_deal
from tests.loopback import Loopback, Permission, until
from tests.loopback.channels import Channel
from tests.loopback.messages import Post
from tests.recorded import WON

from .errands import finished_board, first_post
from .inspection import query
from .waiting import PATIENT

FOLDER = Path(__file__).parents[1] / "data" / "releases"

_COMMANDS = (
    "resign",
    "settings",
    "help",
    "privacy",
    "leaderboard",
    "learn",
    "puzzle",
    "history",
    "stats",
)


def restage(loopback, release):
    """Puts back its database and messages. Returns its time, and each message with its reader."""
    shutil.copyfile(release / "oddeven.db", loopback.database)
    left = json.loads((release / "messages.json").read_text(encoding="utf-8"))
    guild = loopback.add_guild()
    guild.channel = Channel(loopback, guild, "games", left["channel"])
    guild.channels.append(guild.channel)
    messages = {}
    for name, message in left["messages"].items():
        reader = loopback.person(message["reader"])
        reader.id = message["reader_id"]
        uploads = {index: (file, b"?") for index, file in enumerate(message["files"])}
        post = Post(guild.channel, loopback.bot_user, message["body"], uploads)
        if guild.channel.posts.pop(post.id, None):
            guild.channel.posts[message["id"]] = post
        post.id = message["id"]
        messages[name] = reader.at(guild.channel, Permission.MANAGE_GUILD), post.latest
    return left["time"], messages


async def _record(checkout):
    async with Loopback() as loopback:
        loopback.ack_window, channel = PATIENT, loopback.add_guild().channel
        ann, bob, cyd = (loopback.person(name, channel) for name in ("Ann", "Bob", "Cyd"))
        boss = loopback.person("Boss", channel, Permission.MANAGE_GUILD)
        bot = await loopback.bot(PYTHONPATH=checkout, PRESS_LIMIT=0).start()
        post = await first_post(loopback, channel)
        seen = {"ended daily": (cyd, await finished_board(cyd, "solitaire daily"))}
        seen["daily"] = bob, await bob.press(await bob.slash("solitaire daily"), "Flip")
        seen["ended"] = ann, ended = ann, await finished_board(ann)
        seen["share"] = boss, await ann.press(ended, "Share")
        review = ann.press(ended, "Review")
        await until(lambda: review.answers and "## Review" in review.answers[-1].text, PATIENT)
        seen["review"] = ann, review.answers[-1]
        board = await ann.slash("solitaire new", deal=write_deal(WON.deal))
        seen["board"] = ann, await ann.press(board, "Flip")
        seen["more"] = ann, await ann.press(await ann.slash("solitaire play"), "More")
        for command in _COMMANDS:
            seen[command] = ann, await ann.slash(f"solitaire {command}")
        seen["status"] = boss, await boss.slash("solitaire-admin status")
        for command in ("race", "relay"):
            asked = bob.slash(f"solitaire {command}")
            await until(lambda: len(asked.answers) > 1, PATIENT)  # noqa: B023
            seen[command] = bob, next(each for each in asked.answers if not each.private)
        await until(lambda: "Cyd" in post.latest.text, PATIENT)
        seen["post"] = boss, post.latest
        await bot.stop()

        ((version,),) = query(loopback.database, "SELECT MAX(number) FROM migrations")
        folder = FOLDER / str(version)
        folder.mkdir(parents=True)
        query(loopback.database, "VACUUM INTO ?", str(folder / "oddeven.db"))
        messages = {
            name: {
                "id": message.id,
                "reader": reader.name,
                "reader_id": reader.id,
                "files": [file.name for file in message.files],
                "body": {"flags": message.flags, "components": message.components},
            }
            for name, (reader, message) in seen.items()
        }
        left = {"time": int(time.time()), "channel": channel.id, "messages": messages}
        (folder / "messages.json").write_text(json.dumps(left), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(_record(Path(sys.argv[1]).resolve()))
