"""YTT: tests of Python's version that will break."""
