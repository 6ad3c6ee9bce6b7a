"""RSE: how `raise` is written."""
