"""The project around a file: discovery, ignoring and the cache."""
