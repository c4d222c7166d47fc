"""The Discord side: commands, buttons, message layouts and the daily poster."""
