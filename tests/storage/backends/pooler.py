"""PgBouncer in transaction mode, with TLS, in front of a test's PostgreSQL schema."""

import asyncio
import shutil
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.loopback import until
from tests.process.cluster import OWNER

SETTINGS = """
[databases]
pooled = host={to.hostname} port={to_port} dbname={name} user={to.username} {password} \
connect_query='SET search_path = {schema}'
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
client_tls_sslmode = allow
client_tls_key_file = key.pem
client_tls_cert_file = certificate.pem
logfile = log
"""
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=pooler "
    "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
)


@asynccontextmanager
async def pooler(postgres_url):
    """Gives its URL, and the file of its self-signed certificate."""
    if not (program := shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")):
        pytest.skip("PgBouncer is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    to = urlsplit(postgres_url)
    with tempfile.TemporaryDirectory(prefix="pooler-") as name:
        folder = Path(name)
        if OWNER:
            shutil.chown(folder, OWNER)
        settings = SETTINGS.format(
            to=to,
            to_port=to.port or 5432,
            name=to.path[1:],
            password=f"password={to.password}" if to.password else "",
            schema=parse_qs(to.query)["search_path"][0],
            port=port,
        )
        (folder / "settings.ini").write_text(settings)
        there = {"cwd": folder, "user": OWNER, "stderr": subprocess.DEVNULL}
        assert await (await asyncio.create_subprocess_exec(*CERTIFY.split(), **there)).wait() == 0
        process = await asyncio.create_subprocess_exec(program, "settings.ini", **there)
        try:
            log = folder / "log"
            await until(lambda: log.exists() and "process up" in log.read_text(), 60)
            yield f"postgresql://ann:s3cret@127.0.0.1:{port}/pooled", folder / "certificate.pem"
        finally:
            process.kill()
            await process.wait()
