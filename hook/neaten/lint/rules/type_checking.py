"""TC: imports and types that only a type checker needs."""
