"""Python's syntax: tokens, scanner, parser, tree, and a typed view of the tree."""
