"""A stored game and its result, for every feature: finding it, saving it, and what it earns."""
