"""PYI: stubs and annotations."""
