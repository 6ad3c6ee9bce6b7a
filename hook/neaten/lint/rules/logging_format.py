"""G: the arguments of logging calls."""
