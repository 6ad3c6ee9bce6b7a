"""S: risky calls, and silenced exceptions."""
