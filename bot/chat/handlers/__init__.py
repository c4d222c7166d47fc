"""From each kind of request to its use case and its message. Importing this registers them."""

from bot.chat.handlers import account, admin, coaching, play, standings

__all__ = ["account", "admin", "coaching", "play", "standings"]
