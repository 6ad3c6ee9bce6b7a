"""What is decided on the tree before any line is built: parentheses and directives."""
