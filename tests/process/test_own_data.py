"""Delete my data, where it reaches beyond the database."""

from tests.loopback import POSTING, Permission

from .stage import SHARES_A_BOT

pytestmark = SHARES_A_BOT


async def test_deleting_takes_back_only_the_roles_that_the_bot_gave(stage):
    given, other = stage.guild.add_role("Daily ping"), stage.guild.add_role("Regular")
    stage.guild.set_bot_permissions(POSTING | Permission.MANAGE_ROLES)
    for role in (given, other):
        role.give(stage.ann)
    stage.query("INSERT OR IGNORE INTO servers (id) VALUES (?)", stage.guild.id)
    grant = stage.guild.id, given.id, stage.ann.id
    columns = "server_id, role_id, user_id, purpose, state"
    stage.query(f"INSERT INTO role_grants ({columns}) VALUES (?, ?, ?, 'ping', 'made')", *grant)

    page = await stage.ann.slash("solitaire privacy")
    assert "daily backups for 7 more days" in page.text
    done = await stage.ann.press(await stage.ann.press(page, "Delete my data"), "Confirm")
    assert "has been deleted" in done.text
    assert (given.holders, other.holders) == (set(), {stage.ann.id})
