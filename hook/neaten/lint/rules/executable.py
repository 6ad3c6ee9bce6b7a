"""EXE: shebangs, and the executable bit."""
