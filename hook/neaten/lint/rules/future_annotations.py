"""FA: annotations that need the future import."""
