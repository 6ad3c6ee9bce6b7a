"""Asking git: the index, the changes since a commit, and our hook."""
