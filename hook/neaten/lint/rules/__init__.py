"""The built-in rules: a module or a package for each family."""
