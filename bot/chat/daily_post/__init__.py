"""Each server's daily post: when it is due, how it is sent, and what it needs."""
