"""The application: a folder for each feature, on `core` and `chat`, run by `host` and `cli`."""
