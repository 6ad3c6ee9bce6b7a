"""FURB: what the standard library does more plainly."""
