"""Answering an interaction without having the answer sent back.

discord.py always asks for that (``with_response``) and has no switch for it. Nothing here uses the
copy, and reading it is a tenth of a press. This leans on discord.py's insides, hence its pin.
"""

from typing import Any

import aiohttp
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context


class _Adapter(AsyncWebhookAdapter):
    async def request(self, route: Route, session: aiohttp.ClientSession, **options: Any) -> Any:
        if not route.path.endswith("/callback"):
            return await super().request(route, session, **options)
        await super().request(route, session, **options | {"params": None})
        return {"interaction": {"id": route.webhook_id}}  # the least that discord.py will take


def do_without_receipts() -> None:
    """For the calling task, and every task that it goes on to start."""
    async_context.set(_Adapter())  # type: ignore[no-untyped-call]
