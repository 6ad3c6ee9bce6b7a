"""Ruff's way to split a statement: nested groups, each on one line if it fits.

The writers, from `writer` up to `statements`, turn one statement into a `Document`.
`rendering` then goes through it once, and asks `measuring` at each group.
"""
