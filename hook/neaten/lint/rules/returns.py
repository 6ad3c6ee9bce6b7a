"""RET: how functions return."""
