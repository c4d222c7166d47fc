"""Discord's errors, by the codes that it gives them."""

ERRORS = {
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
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
