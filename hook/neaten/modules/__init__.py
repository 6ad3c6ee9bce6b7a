"""Following imports from one of a project's modules to another. No I/O."""
