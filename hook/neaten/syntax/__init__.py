"""Python's syntax: tokens, scanner, parser and tree. Imports nothing else of ours."""
