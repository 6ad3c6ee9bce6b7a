"""ASYNC: blocking and mistakes in async code."""
