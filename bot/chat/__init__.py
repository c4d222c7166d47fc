"""What every feature's chat stands on: the way in for an interaction, and the way out."""
