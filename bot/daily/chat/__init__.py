"""The feature's commands, handlers and messages."""
