"""How single tokens are written: strings, docstrings, numbers and comments."""
