"""The Discord side: commands and buttons, their handlers, the messages and the daily post."""
