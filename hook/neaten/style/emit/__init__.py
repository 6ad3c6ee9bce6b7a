"""Writing lines out as edits: indentation, blank lines, and the cause of each edit."""
