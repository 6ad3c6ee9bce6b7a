"""PGH: blanket suppressions, and mistyped mocks."""
