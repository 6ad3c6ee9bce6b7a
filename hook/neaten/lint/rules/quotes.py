"""Q: quotes."""
