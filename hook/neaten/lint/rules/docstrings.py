"""D: docstrings."""
