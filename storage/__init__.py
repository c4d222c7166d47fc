"""The database: transactions, migrations, and every query."""
