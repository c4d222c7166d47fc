"""The two kinds of database, and how either is opened and migrated."""
