"""Checks request bodies against Discord's OpenAPI description (discord/discord-api-spec)."""

import json
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


class ApiDescription:
    def __init__(self, path):
        self._spec = json.loads(Path(path).read_text(encoding="utf-8"))

    def violations(self, requests):
        """A line for each request whose body breaks the description. A board takes about 50 ms."""
        found = []
        for request in requests:
            if request.body is None or request.route == "unknown":
                continue
            operation = self._spec["paths"][request.template][request.method.lower()]
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            validator = Draft202012Validator(schema | {"components": self._spec["components"]})
            if error := best_match(validator.iter_errors(_with_string_ids(request.body))):
                found.append(f"{request.route}: {error.json_path}: {error.message}")
        return found


def _with_string_ids(value):
    """discord.py writes the ids of uploads and of a select's default values as numbers.

    The description wants strings, though Discord's own docs number uploads 0, 1, …
    """
    if isinstance(value, list):
        return [_with_string_ids(item) for item in value]
    if not isinstance(value, dict):
        return value
    value = {key: _with_string_ids(item) for key, item in value.items()}
    for key in ("attachments", "default_values"):
        if value.get(key):
            value[key] = [entry | {"id": str(entry["id"])} for entry in value[key]]
    return value
