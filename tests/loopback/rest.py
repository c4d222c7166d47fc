"""The HTTP side of every request: the token, the log, faults and refusals."""

import asyncio
import json
import time
from email.utils import format_datetime
from functools import partial

from aiohttp import web

from .endpoints import ROUTES
from .faults import Faults
from .refusals import Refusal
from .traffic import Request, RequestLog, parse_body

PREFIX = "/api/v10"


class Rest:
    def __init__(self, world, *, log):
        self.world = world
        self.log = log
        self.faults = Faults()
        self.requests = RequestLog()
        self.crashes = []

    def routes(self):
        return [
            web.route(method, PREFIX + template, partial(self._serve, template, endpoint))
            for method, template, endpoint in [*ROUTES, ("*", "/{path:.*}", unknown)]
        ]

    async def _serve(self, template, endpoint, http):
        try:
            raw = await http.read()
        except ConnectionError:
            # The bot was killed in the middle of an upload, so the request never happened.
            return web.Response(status=400)
        body, uploads = parse_body(http.headers.get("Content-Type", ""), raw)
        request = Request(
            route=endpoint.__name__,
            method=http.method,
            template=template,
            at=time.monotonic(),
            params=dict(http.match_info),
            query=dict(http.query),
            body=body,
        )
        if self.log:
            self.requests.append(request)
        if interaction := self.world.interactions.get(request.token):
            interaction.requests.append(request)

        if uploads and self.world.upload_speed:
            await asyncio.sleep(len(raw) / self.world.upload_speed)

        apply = partial(self._apply, endpoint, request, uploads, http.headers.get("Authorization"))
        if fault := self.faults.draw(request):
            request.fault = fault.kind
            response = await _suffer(fault, apply, interaction)
        else:
            response = apply()
        if response is None:
            if http.transport:
                http.transport.abort()
            return web.Response()
        request.status = response.status
        response.headers["Date"] = format_datetime(self.world.clock.now(), usegmt=True)
        return response

    def _apply(self, endpoint, request, uploads, authorization):
        try:
            if not request.token and authorization != f"Bot {self.world.token}":
                raise Refusal(401, "401: Unauthorized")
            answer = endpoint(self.world, request, uploads)
        except Refusal as refusal:
            request.code, request.error = refusal.body["code"], str(refusal)
            return _json(refusal.body, refusal.status)
        except Exception as crash:
            # The bot would take this for one of Discord's own 500s, and hide it by retrying.
            self.crashes.append(crash)
            raise
        return web.Response(status=204) if answer is None else _json(answer)


def unknown(world, request, uploads):
    raise Refusal(
        404, f"404: the loopback Discord has no {request.method} {request.params['path']}"
    )


async def _suffer(fault, apply, interaction):
    """The response under this fault, or None to cut the connection."""
    if fault.kind.startswith("applied-"):
        applied = apply()
    match fault.kind:
        case "429" | "global-429":
            return _rate_limited(fault.seconds, everywhere=fault.kind == "global-429")
        case "banned":
            page = "<!doctype html>\n<title>Access denied | discord.com used Cloudflare to restrict access</title>"  # noqa: E501
            headers = {"Retry-After": "3600"}
            return web.Response(status=429, text=page, content_type="text/html", headers=headers)
        case "invalid-form":
            why = {
                "code": "BASE_TYPE_BAD_LENGTH",
                "message": "Must be between 1 and 100 in length.",
            }
            errors = {"0": {"description": {"_errors": [why]}}}
            return _json({"code": 50035, "message": "Invalid Form Body", "errors": errors}, 400)
        case "500":
            return _json({"message": "500: Internal Server Error", "code": 0}, 500)
        case "503":
            return web.Response(status=503, text="upstream connect error")
        case "applied-502":
            return web.Response(status=502, text="Bad Gateway")
        case "drop" | "applied-drop":
            return None
        case "expired":
            if interaction:
                interaction.expire()
            return apply()
        case "delay":
            await asyncio.sleep(fault.seconds)
            return apply()
        case "applied-delay":
            await asyncio.sleep(fault.seconds)
            return applied


def _rate_limited(seconds, *, everywhere):
    # Without Via, discord.py takes a 429 for a ban by Cloudflare and does not retry.
    headers = {"Via": "1.1 google", "Retry-After": str(int(seconds) + 1)}
    if everywhere:
        headers |= {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
    else:
        headers |= {
            "X-RateLimit-Limit": "5",
            "X-RateLimit-Remaining": "0",
            "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
            "X-RateLimit-Reset-After": str(seconds),
            "X-RateLimit-Bucket": "loopback",
            "X-RateLimit-Scope": "user",
        }
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": everywhere}
    return _json(body, 429, headers)


def _json(body, status=200, headers=None):
    # Bytes, because with text aiohttp adds a charset, and discord.py then doesn't see JSON.
    encoded = json.dumps(body).encode()
    return web.Response(
        body=encoded, status=status, headers=headers, content_type="application/json"
    )
