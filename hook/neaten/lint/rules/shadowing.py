"""A: names that hide builtins."""
