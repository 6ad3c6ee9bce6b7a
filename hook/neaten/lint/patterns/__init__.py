"""Patterns, which are Python with holes, and templates to replace matches."""
