"""Component trees, and the limits that Discord puts on a message."""

from .refusals import refusal, require

ROW, BUTTON, TEXT = 1, 2, 10
SELECTS = {3, 5, 6, 7, 8}
CLASSIC = {ROW, BUTTON, *SELECTS}
FILE_LIMIT = 10 * 2**20


def walk(components):
    """Every component, in reading order."""
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        if "accessory" in component:
            yield component["accessory"]


def media(component):
    """The (url, alt text) of each picture or file that a component shows."""
    items = component.get("items", [component])
    return [
        (shown["url"], item.get("description"))
        for item in items
        if (shown := item.get("media") or item.get("file"))
    ]


def check_limits(message):
    parts = list(walk(message.components))
    if message.v2:
        require(not message.content and not message.embeds, "no content or embeds with V2")
        require(len(parts) <= 40, "at most 40 components")
        texts = [part["content"] for part in parts if part["type"] == TEXT]
        require(all(texts), "a text display can't be empty")
        require(sum(map(len, texts)) <= 4000, "at most 4000 characters of text")
    else:
        require(all(part["type"] in CLASSIC for part in parts), "these components need the V2 flag")
        require(len(message.components) <= 5, "at most 5 rows")
        require(len(message.content) <= 2000, "at most 2000 characters of content")
    if not (parts or message.content or message.embeds or (message.files and not message.v2)):
        raise refusal(50006)

    custom_ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(len(set(custom_ids)) == len(custom_ids), "custom_ids must be unique")
    require(
        all(1 <= len(each) <= 100 for each in custom_ids), "a custom_id has 1 to 100 characters"
    )

    require(len(message.files) <= 10, "at most 10 attachments")
    for file in message.files:
        require(len(file.alt or "") <= 1024, "alt text has at most 1024 characters")
        if len(file.data) > FILE_LIMIT:
            raise refusal(40005)
    uploaded = {file.url for file in message.files}
    for part in parts:
        _check_component(part, uploaded)


def _check_component(part, uploaded):
    if part["type"] == BUTTON:
        require(part.get("label") or part.get("emoji"), "a button needs a label or an emoji")
        require(len(part.get("label") or "") <= 80, "a label has at most 80 characters")
    elif part["type"] == ROW:
        kinds = [child["type"] for child in part["components"]]
        require(1 <= len(kinds) <= 5, "a row holds 1 to 5 components")
        require(len(kinds) == 1 or set(kinds) == {BUTTON}, "a select needs a row of its own")
    elif "options" in part:
        require(1 <= len(part["options"]) <= 25, "a select has 1 to 25 options")
    else:
        for url, alt in media(part):
            require(len(alt or "") <= 1024, "alt text has at most 1024 characters")
            require(url in uploaded or not url.startswith("attachment:"), f"{url} is not attached")
