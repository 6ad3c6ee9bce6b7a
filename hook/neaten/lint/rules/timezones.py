"""DTZ: times with no zone."""
