"""From a text to verified edits and findings. Does no I/O."""
