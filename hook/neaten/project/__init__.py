"""The project around a file: configuration, discovery, ignoring, git and the cache."""
