"""PT: tests written for pytest."""
