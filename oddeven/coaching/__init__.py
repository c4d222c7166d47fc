"""What hints and reviews are made of: chances, reasons and mistakes. Not a public API."""
