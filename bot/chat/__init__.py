"""Discord code that all features share: receiving interactions and sending replies."""
