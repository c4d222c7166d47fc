import codecs
import logging
from pathlib import Path

import pytest

from bot.core.logs import redact, start_logging
from bot.core.settings import NAMES, Settings, SettingsError, load_settings, parse_settings

ROOT = Path(__file__).parents[3]
TOKEN = "MTIz.not-a_real.token"
FILE = f"# Café\n\nDISCORD_TOKEN={TOKEN}\nPRESS_LIMIT=3\n"
EXPECTED = Settings(token=TOKEN, press_limit=3)


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)

    def load(content, name=".env"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(tmp_path / ".env")

    return load


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(load, encoding, ending):
    assert load(FILE.replace("\n", ending).encode(encoding)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_short_file_with_an_accent_is_not_misread(load, encoding):
    words = [*"àéñßüÉ€œ", "Müller", "Søren", "ÅÄÖ", "données", "João"]
    if encoding != "cp1252":
        words += ["Иван", "日本語", "Çağrı", "🃏"]
    for path in (form.format(word) for word in words for form in ("{}", "d{}t.db", "/{}/o.db")):
        assert load(f"DATABASE_URL={path}".encode(encoding)).database_url == path


@pytest.mark.parametrize("encoding", ["cp1251", "shift_jis"])
def test_a_comment_in_another_code_page_does_no_harm(load, encoding):
    assert load(FILE.replace("Café", "Настройки бота").encode(encoding)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_refused(load, encoding):
    with pytest.raises(SettingsError, match="save it as UTF-8"):
        load(FILE.encode(encoding))


def test_a_byte_order_mark_is_no_part_of_the_first_name(load):
    assert load(codecs.BOM_UTF8 + f"DISCORD_TOKEN={TOKEN}".encode()).token == TOKEN


def test_the_txt_that_notepad_adds_is_forgiven(load):
    assert load(FILE, ".env.txt") == EXPECTED


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "  DISCORD_TOKEN = {}  ",
        'DISCORD_TOKEN=" {} "',
        "DISCORD_TOKEN=\u00a0{}\u200b",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="bot {}"',
        'DISCORD_TOKEN=Bot "{}"',
        "export DISCORD_TOKEN={}",
        "discord_token={}",
        "DISCORD_TOKEN={} # mine",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
        "DISCORD_TOKEN=old\nDISCORD_TOKEN={}",
        "POSTGRES_PASSWORD=x\nTEST_POSTGRES_URL=y\nDISCORD_TOKEN={}",
    ],
)
def test_a_token_reads_the_same_however_it_was_typed(load, line):
    assert load(line.format(TOKEN)).token == TOKEN


@pytest.mark.parametrize(
    "other",
    [
        'KEY="-----BEGIN\nabc\nEND-----"',
        'JSON="{\n \\"a\\": 1,\n \\"b\\": 2\n}"',
        "NOTE='one\nit\\'s two\nthree'",
        "NOTE=a='b",
        'NOTE=1 # see x="y',
    ],
)
def test_another_programs_variable_is_passed_over_however_it_is_quoted(load, other):
    assert load(f"DISCORD_TOKEN={TOKEN}\n{other}\nPRESS_LIMIT=3\n") == EXPECTED


def test_a_comment_is_not_taken_for_a_missing_value(load):
    assert load("DATABASE_URL=  # the default will do\n") == Settings()


@pytest.mark.parametrize("path", [r"C:\Users\old.db", "my games/$HOME#1.db", "/srv/env=a:b/o.db"])
@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_path_is_taken_literally(load, path, quote):
    assert load(f"DATABASE_URL={quote}{path}{quote}").database_url == path


def test_a_path_that_double_quotes_would_change_is_refused(load):
    assert load(r"DATABASE_URL='C:\table\new.db'").database_url == r"C:\table\new.db"
    with pytest.raises(SettingsError, match="put it in single quotes"):
        load(r'DATABASE_URL="C:\table\new.db"')


@pytest.mark.parametrize(
    "value",
    [
        "data/oddeven.db # see hosting.md",
        "# the default",
        "postgresql://ann:s3cret@db/games # mine",
        "file:./x.db",
        "data/x.db?mode=rwc",
        "${{Postgres.DATABASE_URL}}",
        "$DATA/x.db",
        "/srv/${NAME}.db",
        "%APPDATA%\\x.db",
        "<your database>",
        "host=db password=s3cret",
        "Host=db;Password=s3cret/1",
        "ann:s3cret@db/games",
        "127.0.0.1:5432/games",
        "psql 'postgresql://ann:s3cret@db/games'",
        "jdbc:postgresql://db/games",
        "data/",
    ],
)
def test_what_is_plainly_no_path_is_refused_and_not_quoted(value):
    with pytest.raises(SettingsError, match=r"^DATABASE_URL ") as caught:
        parse_settings({"DATABASE_URL": value})
    assert "s3cret" not in str(caught.value)


@pytest.mark.parametrize(
    "name", ["DISCORD_TOKEN_2", "DISCORD_TOKEN2", "DATABASE_URL_RO", "MY_DATABASE_URL"]
)
def test_a_variable_that_is_named_after_a_setting_is_passed_over(load, name):
    assert load(f"{FILE}{name}=other") == EXPECTED


@pytest.mark.parametrize(
    "line", [TOKEN, f"DISCORD_TOKEN: {TOKEN}", f"DISCORD TOKEN={TOKEN}", f'DISCORD_TOKEN="{TOKEN}']
)
def test_an_unreadable_line_is_named_by_its_number_and_not_quoted(load, line):
    with pytest.raises(SettingsError, match=r"Line 3 of .* is not NAME=value") as caught:
        load(f"# Settings\n\n{line}\n")
    assert TOKEN not in str(caught.value)


@pytest.mark.parametrize(
    ("typo", "meant"),
    [("DATABASE_URI", "DATABASE_URL"), ("SHARD_ID", "SHARD_IDS"), ("\u200bBACKUPS", "BACKUPS")],
)
def test_a_misspelt_name_does_not_pass_for_the_default(load, typo, meant):
    with pytest.raises(SettingsError, match=f"is no setting: write {meant}"):
        load(f"{typo}=1")


def test_the_environment_wins_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("PRESS_LIMIT", "0")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert load(FILE) == Settings(token=TOKEN, press_limit=0)


def test_the_example_needs_only_the_token(load):
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    assert load(example) == Settings()
    assert load(example.replace("DISCORD_TOKEN=", f"DISCORD_TOKEN={TOKEN}")) == Settings(TOKEN)


def test_every_setting_is_documented():
    text = (ROOT / "docs/configuration.md").read_text(encoding="utf-8")
    assert [name for name in NAMES if name not in text] == []


@pytest.mark.parametrize("text", ["0,1,2", "0-2", "2 1 0", "[0, 1, 2]", "0 – 1; 2"])
def test_shards_are_a_list_or_a_range(text):
    assert parse_settings({"SHARD_COUNT": "4", "SHARD_IDS": text}).shard_ids == (0, 1, 2)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_TOKEN", "two words"),
        ("DATABASE_URL", "mysql://host/db"),
        ("DATABASE_URL", "postgresql:/host/db"),
        ("DATABASE_URL", ":memory:"),
        ("DISCORD_API_URL", "127.0.0.1/api/v10"),
        ("DISCORD_GATEWAY_URL", "ws://127.0.0.1:port"),
        ("DEV_GUILD_ID", "My Server"),
        ("DEV_GUILD_ID", "9" * 19),
        ("SHARD_COUNT", "0"),
        ("SHARD_IDS", "4"),
        ("SHARD_IDS", "3-1"),
        ("PRESS_LIMIT", "-1"),
        ("PRESS_LIMIT", "nan"),
        ("METRICS_PORT", "70000"),
        ("LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_value_is_refused_by_its_name(name, value):
    with pytest.raises(SettingsError, match=f"^{name} "):
        parse_settings({"SHARD_COUNT": "4", name: value})


def test_shard_ids_need_a_count():
    with pytest.raises(SettingsError, match="needs SHARD_COUNT"):
        parse_settings({"SHARD_IDS": "0"})


@pytest.mark.parametrize(
    "url", ["postgresql://ann:s3cret%21@db/games", "postgresql://db/games?password=s3cret&x=1"]
)
def test_secrets_stay_out_of_reprs_and_messages(url):
    settings = Settings(token=TOKEN, database_url=url)
    shown = redact(f"{TOKEN} {url}", settings) + repr(settings)
    assert TOKEN not in shown
    assert "s3cret" not in shown


def test_the_token_stays_out_of_the_log_and_its_tracebacks(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    level = logging.root.level
    start_logging(Settings(token=TOKEN, log_level="DEBUG"))
    logging.getLogger("bot").debug("Sent %s", TOKEN, exc_info=ValueError(f"Bot {TOKEN}"))
    logging.root.setLevel(level)
    log = capsys.readouterr().out
    assert log.count("[token]") == 2
    assert TOKEN not in log


def test_only_warnings_and_errors_go_to_standard_error(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    level = logging.root.level
    start_logging(Settings())
    logging.getLogger("bot").info("Ready")
    logging.getLogger("bot").warning("Trouble")
    logging.root.setLevel(level)
    assert [[line.split()[-1] for line in each.splitlines()] for each in capsys.readouterr()] == [
        ["Ready"],
        ["Trouble"],
    ]


@pytest.mark.parametrize(
    "name", ["DATABASE_USER", "DATABASE_NAME", "DISCORD_TOKEN2", "METRICS_PATH"]
)
def test_another_programs_setting_is_no_misspelling(load, name):
    assert load(f"{name}=x\n") == load("")
