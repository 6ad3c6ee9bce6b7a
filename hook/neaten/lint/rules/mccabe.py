"""C90: functions with too many paths."""
