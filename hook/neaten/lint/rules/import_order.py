"""I: the order of imports."""
