"""Bytes and positions: edits, their causes, lines and columns. Knows no Python."""
