"""Fast search: the game as bitmasks and free cells, play-outs, and proofs. Not a public API."""
