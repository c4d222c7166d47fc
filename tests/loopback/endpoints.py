"""What each REST route does. A function's name is the route's name in faults and in the log."""

import time

from .channels import Thread
from .interactions import REPLY, UPDATE
from .messages import PRIVATE, Post
from .people import GUILD_INSTALL, USER_INSTALL
from .permissions import Permission
from .refusals import refusal, require
from .snowflakes import snowflake
from .world import member_payload, user_payload

# Paths are spelt as in Discord's OpenAPI description, so that a body's schema can be found.
COMMANDS = "/applications/{application_id}/commands"
GUILD_COMMANDS = "/applications/{application_id}/guilds/{guild_id}/commands"
CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
WEBHOOK_MESSAGE = WEBHOOK + "/messages/{message_id}"
MESSAGES = "/channels/{channel_id}/messages"
MESSAGE = MESSAGES + "/{message_id}"
MEMBER = "/guilds/{guild_id}/members/{user_id}"
MEMBER_ROLE = MEMBER + "/roles/{role_id}"

MOST_ROLES = 250
ROUTES = []


def route(method, *templates):
    def register(endpoint):
        ROUTES.extend((method, template, endpoint) for template in templates)
        return endpoint

    return register


@route("POST", CALLBACK)
def callback(world, request, uploads):
    interaction = world.interactions.get(request.token)
    if not interaction:
        raise refusal(10062)
    message = interaction.callback(request.body, uploads)
    if request.query.get("with_response") not in ("1", "true", "True"):
        return None
    about = {"id": str(interaction.id), "type": interaction.kind}
    resource = {"type": interaction.ack.type}
    if message:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = message.loading
        about["response_message_ephemeral"] = message.private
    if interaction.ack.type in (REPLY, UPDATE):
        resource["message"] = message.payload()
    return {"interaction": about, "resource": resource}


@route("POST", WEBHOOK)
def followup(world, request, uploads):
    return _interaction(world, request).follow_up(request.body, uploads).payload()


@route("PATCH", WEBHOOK_MESSAGE)
def edit_response(world, request, uploads):
    interaction = _interaction(world, request)
    return interaction.edit(request.params["message_id"], request.body, uploads).payload()


@route("GET", WEBHOOK_MESSAGE)
def get_response(world, request, uploads):
    return _interaction(world, request).find(request.params["message_id"]).latest.payload()


@route("DELETE", WEBHOOK_MESSAGE)
def delete_response(world, request, uploads):
    _interaction(world, request).find(request.params["message_id"]).latest.delete()


@route("GET", "/users/@me")
def login(world, request, uploads):
    return world.bot_user


@route("GET", "/oauth2/applications/@me", "/applications/@me")
def application(world, request, uploads):
    scopes = {GUILD_INSTALL: world.install_scopes, USER_INSTALL: ["applications.commands"]}
    return {
        "id": str(world.application_id),
        "name": world.bot_user["username"],
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user_payload(1, "Host"),
        "verify_key": "",
        "flags": 0,
        "integration_types_config": {
            install: {"oauth2_install_params": {"scopes": scopes[install], "permissions": "0"}}
            for install in _installs(world)
        },
    }


@route("GET", "/gateway/bot")
def gateway(world, request, uploads):
    limit = world.gateway.session_start_limit()
    return {"url": world.gateway.url, "shards": world.shard_count, "session_start_limit": limit}


@route("GET", COMMANDS, GUILD_COMMANDS)
def get_commands(world, request, uploads):
    return world.commands.get(_scope(world, request), [])


@route("PUT", COMMANDS, GUILD_COMMANDS)
def put_commands(world, request, uploads):
    scope = _scope(world, request)
    ids = {command["name"]: command["id"] for command in world.commands.get(scope, [])}
    commands = []
    for given in request.body:
        installs = given.get("integration_types") or _installs(world)
        require(set(installs) <= set(_installs(world)), "user installs are not enabled")
        permissions = given.get("default_member_permissions")
        assigned = {
            "id": ids.get(given["name"]) or str(snowflake()),
            "application_id": str(world.application_id),
            "version": str(snowflake()),
            "integration_types": installs,
            "default_member_permissions": None if permissions is None else str(permissions),
        }
        commands.append(
            {"type": 1} | given | assigned | ({"guild_id": str(scope)} if scope else {})
        )
    world.commands[scope] = commands
    return commands


@route("GET", "/channels/{channel_id}")
def get_channel(world, request, uploads):
    return _channel(world, request).payload()


@route("PATCH", "/channels/{channel_id}")
def reopen_thread(world, request, uploads):
    thread = _channel(world, request)
    if not isinstance(thread, Thread) or request.body != {"archived": False}:
        raise refusal(50013)
    # "Only the SEND_MESSAGES permission is required", which in a thread has another name.
    if thread.needed_to_send not in thread.bot_permissions:
        raise refusal(50013)
    thread.unarchive()
    return thread.payload()


@route("POST", MESSAGE + "/threads")
def start_thread(world, request, uploads):
    channel = _channel(world, request)
    if isinstance(channel, Thread):
        raise refusal(50024)
    if Permission.CREATE_PUBLIC_THREADS not in channel.bot_permissions:
        raise refusal(50013)
    post = _post(channel, request)
    require(1 <= len(request.body["name"]) <= 100, "a thread's name has 1 to 100 characters")
    if post.latest.thread:
        raise refusal(160004)
    return channel.add_thread(request.body["name"], post.id).payload()


@route("GET", MEMBER)
def get_member(world, request, uploads):
    user_id = int(request.params["user_id"])
    return member_payload(user_payload(user_id, "Member"), _roles_held(world, request))


@route("POST", "/guilds/{guild_id}/roles")
def create_role(world, request, uploads):
    """A new role is the lowest, and has @everyone's permissions unless it is given others."""
    guild, body = _managed_guild(world, request), request.body
    require(len(body["name"]) <= 100, "a role's name has at most 100 characters")
    if len(guild.roles) >= MOST_ROLES:
        raise refusal(30005)
    permissions = Permission(int(body.get("permissions", guild.everyone.permissions)))
    mentionable = body.get("mentionable", False)
    return guild.add_role(body["name"], permissions, mentionable=mentionable).payload()


@route("GET", "/guilds/{guild_id}/roles")
def get_roles(world, request, uploads):
    return [role.payload() for role in _guild(world, request).roles.values()]


@route("DELETE", "/guilds/{guild_id}/roles/{role_id}")
def delete_role(world, request, uploads):
    _assignable_role(world, request).delete()


@route("PUT", MEMBER_ROLE)
def give_role(world, request, uploads):
    _roles_held(world, request).add(_assignable_role(world, request))


@route("DELETE", MEMBER_ROLE)
def take_role(world, request, uploads):
    _roles_held(world, request).discard(_assignable_role(world, request))


@route("POST", MESSAGES)
def send(world, request, uploads):
    channel, body = _channel(world, request, uploads), request.body
    if channel.needed_to_send not in channel.bot_permissions:
        raise refusal(50013)
    nonce = body.get("nonce")
    require(len(str(nonce)) <= 25, "a nonce has at most 25 characters")
    post, sent_at = world.nonces.get(nonce, (None, 0))
    if not (post and body.get("enforce_nonce") and time.monotonic() - sent_at < world.nonce_window):
        public = body | {"flags": (body.get("flags") or 0) & ~PRIVATE}
        post = Post(channel, world.bot_user, public, uploads)
        if nonce is not None:
            world.nonces[nonce] = post, time.monotonic()
    # Only this answer carries the nonce: it can't be found again in the history.
    return post.latest.payload() | ({} if nonce is None else {"nonce": nonce})


@route("PATCH", MESSAGE)
def edit(world, request, uploads):
    post = _post(_channel(world, request, uploads), request)
    if post.author != world.bot_user:
        raise refusal(50005)
    post.channel.admit_old_edit(post)
    return post.edit(request.body, uploads).payload()


@route("GET", MESSAGE)
def get_message(world, request, uploads):
    channel = _channel(world, request)
    if Permission.READ_MESSAGE_HISTORY not in channel.bot_permissions:
        raise refusal(50001)
    return _post(channel, request).latest.payload()


@route("DELETE", MESSAGE)
def delete(world, request, uploads):
    post = _post(_channel(world, request), request)
    if post.author != world.bot_user:
        raise refusal(50013)
    post.latest.delete()


@route("GET", MESSAGES)
def history(world, request, uploads):
    channel, query = _channel(world, request), request.query
    limit = int(query.get("limit", 50))
    require(1 <= limit <= 100, "limit is 1 to 100")
    if Permission.READ_MESSAGE_HISTORY not in channel.bot_permissions:
        return []
    if "after" in query:
        page = [m for m in channel.messages if m.id > int(query["after"])][:limit]
    else:
        page = [m for m in channel.messages if m.id < int(query.get("before", 1 << 64))][-limit:]
    return [message.payload() for message in reversed(page)]


def _installs(world):
    return [GUILD_INSTALL, USER_INSTALL] if world.user_installs else [GUILD_INSTALL]


def _scope(world, request):
    """The id of the server whose commands are meant, or None for the global ones."""
    if "guild_id" not in request.params:
        return None
    guild = world.guilds.get(int(request.params["guild_id"]))
    if not guild or not guild.joined:
        raise refusal(50001)
    return guild.id


def _guild(world, request):
    guild = world.guilds.get(int(request.params["guild_id"]))
    if not guild or not guild.joined:
        raise refusal(10004)
    return guild


def _roles_held(world, request):
    roles = _guild(world, request).members.get(int(request.params["user_id"]))
    if roles is None:
        raise refusal(10007)
    return roles


def _managed_guild(world, request):
    """The server, if the bot may manage its roles."""
    guild = _guild(world, request)
    if not guild.bot_permissions & (Permission.MANAGE_ROLES | Permission.ADMINISTRATOR):
        raise refusal(50013)
    if guild.requires_two_factor and not world.owner_has_two_factor:
        raise refusal(60003)
    return guild


def _assignable_role(world, request):
    guild = _managed_guild(world, request)
    role = guild.roles.get(int(request.params["role_id"]))
    if not role:
        raise refusal(10011)
    if role is guild.everyone:
        raise refusal(50028)
    if role.managed or role.position >= guild.bot_role.position:
        raise refusal(50013)
    return role


def _interaction(world, request):
    interaction = world.interactions.get(request.token)
    if not interaction:
        raise refusal(50027)
    interaction.check_token()
    return interaction


def _channel(world, request, uploads=None):
    channel = world.channels.get(int(request.params["channel_id"]))
    if not channel:
        raise refusal(10003)
    if Permission.VIEW_CHANNEL not in channel.bot_permissions:
        raise refusal(50001)
    if uploads and Permission.ATTACH_FILES not in channel.bot_permissions:
        raise refusal(50013)
    return channel


def _post(channel, request):
    post = channel.posts.get(int(request.params["message_id"]))
    if not post:
        raise refusal(10008)
    return post
