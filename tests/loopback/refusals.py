"""Discord's errors, by the codes that it gives them."""

ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30005: (400, "Maximum number of guild roles reached (250)"),
    30046: (400, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50028: (400, "Invalid Role"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    60003: (403, "Two factor is required for this operation"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class Refusal(Exception):
    """Becomes the HTTP answer, wherever in a request it is raised."""

    def __init__(self, status, message, code=0):
        super().__init__(message)
        self.status = status
        self.body = {"message": message, "code": code}


def refusal(code):
    return Refusal(*ERRORS[code], code)


def require(condition, rule):
    """Refuses a body that breaks the rule, and names the rule."""
    if not condition:
        status, message = ERRORS[50035]
        raise Refusal(status, f"{message}: {rule}", 50035)
