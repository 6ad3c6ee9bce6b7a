"""PERF: loops that do needless work."""
