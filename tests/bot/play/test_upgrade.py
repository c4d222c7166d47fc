"""What format 4 makes of the games and settings of earlier releases."""

from oddeven.notation import write_deal
from storage import games, players, practice
from storage.backends.schema import MIGRATIONS, open_database
from tests.recorded import LOST, WON

GAMES = {  # kind, deal, state, aided and helped as stored; and whether help is then known
    1: ("random", LOST, "resigned", 1, None, True),
    2: ("random", LOST, "resigned", 0, None, False),
    3: ("chosen", LOST, "resigned", 1, None, False),
    4: ("chosen", WON, "unplayed", 1, 1, True),
    5: ("chosen", WON, "resigned", 1, 0, True),
}


async def test_help_paces_and_lessons_carry_over(database_url):
    old = await open_database(database_url, MIGRATIONS[:3])
    for user_id, (pace, step) in enumerate((("classic", 27), ("quick", 28), ("turbo", 3)), 1):
        await old.run("INSERT INTO players (user_id, pace) VALUES ($1, $2)", user_id, pace)
        await old.run("INSERT INTO learners (user_id, course_step) VALUES ($1, $2)", user_id, step)
    for number, (kind, game, *facts, _) in GAMES.items():
        await old.run(
            """INSERT INTO games
            (id, number, user_id, kind, deal, state, aided, helped, steps, started_at, is_current)
            VALUES ($1, $2, 1, $3, $4, $5, $6, $7, '', 0, 0)""",
            *(number, number, kind, write_deal(game.deal), *facts),
        )
    await old.close()
    db = await open_database(database_url)
    helped = [(await games.by_id(db, number)).helped for number in GAMES]
    by_hand = [(await players.preferences(db, user_id)).by_hand for user_id in (1, 2, 3)]
    steps = [(await practice.course_steps(db, user_id))[0] for user_id in (1, 2, 3)]
    await db.close()
    assert helped == [game[-1] for game in GAMES.values()]
    assert (by_hand, steps) == ([True, False, False], [0, 28, 0])
