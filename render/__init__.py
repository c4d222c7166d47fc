"""What the player may see, as pictures and as words."""
