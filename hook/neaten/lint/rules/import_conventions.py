"""ICN: the usual names of imports."""
