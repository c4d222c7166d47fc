"""The old home of two names that are now in `oddeven.engine`."""

from oddeven.engine import Budget, UndecidedError

__all__ = ["Budget", "UndecidedError"]
