"""Marks for the tests that cannot run everywhere."""

import os

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
as_root = pytest.mark.skipif(
    os.name != "posix" or os.geteuid() != 0, reason="changes a file's owner"
)
