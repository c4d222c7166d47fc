"""How each message looks. A layout is given its facts, and touches no database."""
