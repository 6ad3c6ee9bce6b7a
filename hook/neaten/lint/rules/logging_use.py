"""LOG: mistakes with the logging module."""
