"""UP: newer syntax that the target version allows."""
