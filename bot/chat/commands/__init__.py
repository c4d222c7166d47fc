"""The slash commands. Each turns its options into a `Request`, and does nothing else."""
