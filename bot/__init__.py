"""The application: settings, the command line and the use cases. Only `bot.chat` knows Discord."""
