"""What every feature's use cases stand on. It knows no feature, and nothing of Discord."""
