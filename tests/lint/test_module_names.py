"""Rules that depend on where a file stands."""

import os
import time

from support import reported, write


def test_the_cache_notices_when_a_folder_becomes_a_package(repo):
    write("tools/make-docs.py", "")
    time.sleep(0.05)  # a file is cached once its time cannot recur
    assert reported("--select", "N999") == []
    write("tools/__init__.py", "")
    assert reported("--select", "N999") == [os.path.join("tools", "make-docs.py")]


def test_only_a_module_in_a_source_root_hides_a_standard_one(repo):
    for path in ("random.py", "src/json/__init__.py", "shop/types.py", "types.pyi"):
        write(path, "")
    assert reported("--select", "A005") == [
        "random.py",
        os.path.join("src", "json", "__init__.py"),
    ]
