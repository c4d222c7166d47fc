"""Prometheus metrics, and the server that offers them and the health check."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest

from bot.core.settings import SettingsError

PRESS_SECONDS = Histogram(
    "oddeven_press_seconds",
    "From a command's or a press's arrival to its delivered answer",
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10, 20),
)
ERRORS = Counter("oddeven_errors", "Interactions that went wrong", ["cause"])
SHED = Counter("oddeven_shed", "Interactions that were turned away", ["cause"])
QUEUE_DEPTH = Gauge("oddeven_queue_depth", "Work that is running or waiting", ["queue"])
POSTS = Counter("oddeven_posts", "What became of the daily posts", ["result"])
BACKUP_FAILING = Gauge("oddeven_backup_failing", "1 while the daily backup of SQLite is failing")

for cause in ("database", "delivery", "unexpected"):
    ERRORS.labels(cause)
for cause in ("flood", "overload", "coach", "stopping"):
    SHED.labels(cause)
for result in ("sent", "edited", "failed"):
    POSTS.labels(result)


@asynccontextmanager
async def serve_metrics(
    host: str, port: int, ailment: Callable[[], Awaitable[str | None]]
) -> AsyncIterator[None]:
    """Serves ``/metrics`` and ``/health``. `ailment` says what is wrong, if anything."""

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def health(request: web.Request) -> web.Response:
        problem = await ailment()
        return web.Response(text=f"{problem or 'ok'}\n", status=503 if problem else 200)

    application = web.Application()
    application.add_routes([web.get("/metrics", metrics), web.get("/health", health)])
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SettingsError(
                f"Can't listen on {host}:{port} ({error.strerror}): "
                "choose another METRICS_PORT or METRICS_HOST."
            ) from error
        yield
    finally:
        await runner.cleanup()
