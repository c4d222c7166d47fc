from tests.loopback.fixtures import api_description, loopback

__all__ = ["api_description", "loopback"]
