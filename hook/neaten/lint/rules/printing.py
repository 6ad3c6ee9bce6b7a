"""T20: prints left in the code."""
