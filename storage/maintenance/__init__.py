"""What a host does to a database: check it, back it up, restore it and move it."""
