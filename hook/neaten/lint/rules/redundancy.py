"""PIE: code that adds nothing."""
