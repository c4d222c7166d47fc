"""Databases for the tests: empty ones, and copies of one that is already set up.

Setting one up costs more than most tests do.
"""

import asyncio
import os
import shutil
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from storage.backends.schema import connected, open_database


@pytest.fixture(params=["sqlite", "postgres"])
def engine(request):
    return request.param


@pytest.fixture
def database_url(request, engine):
    """An empty database, once of each kind."""
    return request.getfixturevalue(f"{engine}_url")


@pytest.fixture
def ready_url(request, engine):
    """A database with its tables, once of each kind."""
    return request.getfixturevalue(f"ready_{engine}_url")


@pytest.fixture
async def db(ready_url):
    database = await open_database(ready_url)
    yield database
    await database.close()


@pytest.fixture
def sqlite_url(tmp_path):
    return str(tmp_path / "oddeven.db")


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = str(tmp_path_factory.mktemp("template") / "oddeven.db")
    asyncio.run(_set_up(path))
    return path


@pytest.fixture
def ready_sqlite_url(sqlite_template, sqlite_url):
    return shutil.copy(sqlite_template, sqlite_url)


@pytest.fixture(scope="session")
def postgres_server():
    if not (url := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("PostgreSQL: set TEST_POSTGRES_URL to run these there too")
    return url


@pytest.fixture
def postgres_url(postgres_server):
    """An empty schema of its own."""
    schema = _new_name()
    _run(postgres_server, f"CREATE SCHEMA {schema}")
    yield f"{postgres_server}{'&' if '?' in postgres_server else '?'}search_path={schema}"
    _run(postgres_server, f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture(scope="session")
def postgres_template(postgres_server):
    name = _new_name()
    _run(postgres_server, f"CREATE DATABASE {name}")
    asyncio.run(_set_up(_url_of(postgres_server, name)))
    yield name
    _run(postgres_server, f"DROP DATABASE {name}")


@pytest.fixture
def ready_postgres_url(postgres_server, postgres_template):
    name = _new_name()
    _run(postgres_server, f"CREATE DATABASE {name} TEMPLATE {postgres_template}")
    yield _url_of(postgres_server, name)
    _run(postgres_server, f"DROP DATABASE {name} WITH (FORCE)")


def _new_name():
    return f"test_{uuid4().hex}"


def _url_of(server, name):
    return urlsplit(server)._replace(path=f"/{name}").geturl()


async def _set_up(url):
    await (await open_database(url)).close()


def _run(server, statement):
    async def run():
        async with connected(server) as database:
            await database.run(statement)

    asyncio.run(run())
