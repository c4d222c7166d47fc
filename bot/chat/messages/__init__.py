"""How each message looks. It is given its facts and a language, and touches no database."""
