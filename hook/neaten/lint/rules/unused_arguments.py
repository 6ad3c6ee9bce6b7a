"""ARG: parameters that nothing reads."""
