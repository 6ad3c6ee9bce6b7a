"""Sorting imports, as Ruff does or as isort does."""
