"""The websocket: logins by shard, heartbeats, and sessions that outlive their connection."""

import asyncio
import json
from collections import deque
from contextlib import contextmanager

from aiohttp import WSMsgType, web

from .snowflakes import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT = 0, 1, 2, 6, 7
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
REPLAY_LIMIT = 2000


def frame(op, data=None):
    return json.dumps({"op": op, "d": data})


class Connection:
    """Frames are queued, so that anything may send one without awaiting, and order is kept."""

    def __init__(self, socket, transport):
        self.socket = socket
        self.transport = transport
        self.session = None
        self._outbox = asyncio.Queue()
        self.send = self._outbox.put_nowait

    async def write(self):
        try:
            while True:
                await self.socket.send_str(await self._outbox.get())
        except ConnectionError:
            return


class Session:
    def __init__(self, shard, intents):
        self.id = str(snowflake())
        self.shard = shard
        self.intents = intents
        self.connection = None
        self.sequence = 0
        self.heard = 0
        self.recent = deque(maxlen=REPLAY_LIMIT)

    def dispatch(self, event, data):
        self.sequence += 1
        text = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(text)
        self.send(text)

    def send(self, text):
        if self.connection:
            self.connection.send(text)

    def attach(self, connection):
        self.connection, connection.session = connection, self


class Gateway:
    """An event for a shard that nobody has logged in to is lost, as on Discord."""

    def __init__(self, world):
        self.world = world
        self.url = None
        self.sessions = {}
        self.logins = 0
        self.login_limit = 1000
        self.limit_resets_in = 24 * 3600  # seconds
        self.resumes = 0
        self._shard_count = 1
        self._connections = set()
        self._open = asyncio.Event()
        self._open.set()

    def session_for(self, guild_id):
        return self.sessions.get(((guild_id or 0) >> 22) % self._shard_count)

    def session_start_limit(self):
        return {
            "total": self.login_limit,
            "remaining": max(0, self.login_limit - self.logins),
            "reset_after": int(self.limit_resets_in * 1000),
            "max_concurrency": 1,
        }

    def reconnect(self, shard=0):
        """Asks the bot to reconnect and resume. Events from now on reach it only by replay."""
        self._detach(shard).send(frame(RECONNECT))

    def drop(self, shard=0):
        """Cuts the connection without a word. The session can be resumed."""
        self._detach(shard).transport.abort()

    def invalidate(self, shard=0):
        """Forces a fresh login. Events until then are lost."""
        self._detach(shard).send(frame(INVALID_SESSION, False))
        del self.sessions[shard]

    @contextmanager
    def outage(self, shard=0):
        """Cuts the connection, and keeps new ones waiting until the block ends."""
        self._open.clear()
        self.drop(shard)
        try:
            yield
        finally:
            self._open.set()

    def close(self):
        for connection in self._connections:
            connection.transport.abort()

    def _detach(self, shard):
        session = self.sessions[shard]
        connection, session.connection = session.connection, None
        if connection is None:
            raise LookupError(f"shard {shard} is not connected")
        return connection

    def caught_up(self, shard):
        """Whether the bot has read all of this shard's events. If not, asks how far it is."""
        session = self.sessions.get(shard)
        if not session or not session.connection:
            return False
        if session.heard is not None and session.heard < session.sequence:
            # One question at a time: discord.py sends only 110 frames a minute.
            session.heard = None
            session.send(frame(HEARTBEAT))
        return session.heard == session.sequence

    async def serve(self, request):
        await self._open.wait()
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(frame(HELLO, {"heartbeat_interval": 41250}))
        try:
            while (received := await socket.receive()).type is WSMsgType.TEXT:
                await self._receive(connection, json.loads(received.data))
        finally:
            writer.cancel()
            self._connections.remove(connection)
        session = connection.session
        if session and session.connection is connection:
            session.connection = None
            goodbye = received.type is WSMsgType.CLOSE and received.data in (1000, 1001)
            if goodbye and self.sessions.get(session.shard) is session:
                del self.sessions[session.shard]
        return socket

    async def _receive(self, connection, received):
        op, data = received["op"], received["d"]
        if op == HEARTBEAT:
            if connection.session:
                connection.session.heard = data or 0
            connection.send(frame(HEARTBEAT_ACK))
        elif op in (IDENTIFY, RESUME) and data["token"] != self.world.token:
            await connection.socket.close(code=4004)
        elif op == IDENTIFY:
            await self._identify(connection, data)
        elif op == RESUME:
            self._resume(connection, data)

    async def _identify(self, connection, data):
        shard, count = data.get("shard", (0, 1))
        if not 0 <= shard < count:
            await connection.socket.close(code=4010)
            return
        if count != self._shard_count:
            self.sessions.clear()
            self._shard_count = count
        self.logins += 1
        if self.logins > self.login_limit:
            self.world.token += ".reset"
            self.sessions.clear()
            await connection.socket.close(code=4004)
            self.close()
            return
        session = self.sessions[shard] = Session(shard, data["intents"])
        session.attach(connection)
        guilds = [
            guild
            for guild in self.world.guilds.values()
            if guild.joined and self.session_for(guild.id) is session
        ]
        ready = {
            "v": 10,
            "user": self.world.bot_user,
            "application": {"id": str(self.world.application_id), "flags": 0},
            "guilds": [guild.stub() for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            guild.announce("GUILD_CREATE", guild.recovered)

    def _resume(self, connection, data):
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if not session or (missed := session.sequence - data["seq"]) > len(session.recent):
            connection.send(frame(INVALID_SESSION, False))
            return
        self.resumes += 1
        session.attach(connection)
        session.heard = data["seq"]
        for text in list(session.recent)[len(session.recent) - missed :]:
            session.send(text)
        session.dispatch("RESUMED", {})
