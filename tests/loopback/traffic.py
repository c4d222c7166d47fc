"""The bot's HTTP requests: reading one, and the log of them all."""

import json
import re
from bisect import bisect_left
from dataclasses import dataclass, field

PART_NAME = re.compile(rb'; name="(?:payload_json|files\[(\d+)\])"(?:; filename="(.*?)")?')


@dataclass
class Request:
    """`status` is what the bot was told: None while in flight, or if the connection was dropped."""

    route: str
    method: str = field(repr=False)
    template: str = field(repr=False)
    at: float = field(repr=False)
    params: dict = field(repr=False)
    query: dict = field(repr=False)
    body: object = field(repr=False)
    status: int | None = None
    code: int | None = None
    error: str | None = None
    fault: str | None = None

    @property
    def token(self):
        """The interaction's token, on the routes that need no other authorisation."""
        return self.params.get("interaction_token") or self.params.get("webhook_token")


class RequestLog(list):
    def to(self, *routes):
        return [request for request in self if request.route in routes]

    def refused(self):
        """The requests that Discord turned down of its own accord, without an injected fault.

        A second acknowledgement isn't one: on a busy machine, an upload can arrive just as the bot
        gives up on it and defers.
        """
        return [each for each in self if each.error and not each.fault and each.code != 40060]

    def busiest_second(self):
        """The most requests in any one second, of those that count against the limit of 50."""
        times = sorted(request.at for request in self if not request.token)
        return max((bisect_left(times, at + 1) - i for i, at in enumerate(times)), default=0)


def parse_body(content_type, raw):
    """The JSON body, and the uploads as {index: (name, bytes)}.

    One split does it: aiohttp's multipart reader would take a good part of the bot's core.
    """
    if not content_type.startswith("multipart/"):
        return json.loads(raw) if raw else None, {}
    boundary = content_type.partition("boundary=")[2].strip('"').encode()
    body, uploads = {}, {}
    for part in raw.split(b"--" + boundary)[1:-1]:
        end = part.index(b"\r\n\r\n")
        index, name = PART_NAME.search(part, 0, end).groups()
        if index is None:
            body = json.loads(part[end + 4 : -2])
        else:
            uploads[int(index)] = name.decode(), part[end + 4 : -2]
    return body, uploads
