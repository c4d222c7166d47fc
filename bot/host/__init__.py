"""The features put together as one Discord client, and run as a process."""
