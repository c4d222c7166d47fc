"""Code that all features' use cases share. It knows no feature, and nothing of Discord."""
