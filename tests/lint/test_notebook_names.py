import json

import pytest
from support import neaten, read, write


def notebook(*sources):
    cells = [
        {
            "cell_type": "code",
            "execution_count": None,
            "metadata": {},
            "outputs": [],
            "source": source,
        }
        for source in sources
    ]
    write(
        "n.ipynb",
        json.dumps(
            {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        ),
    )


def messages(*sources):
    notebook(*sources)
    found = json.loads(
        neaten("--check", "--select=F,T100", "--output-format=json", "n.ipynb").out
    )
    return [each["message"].split(",")[0] for each in found]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["import os\nimport sys", "print(sys)"], ["cell 1: os is imported"]),
        (["print(size)", "size = 1"], ["cell 1: size is not defined"]),
        (["def area():\n    return size", "size = 1"], []),
        (["import json", "%time json.loads(text)", "display(get_ipython())"], []),
        (["import json", "json.loads(", "print(1)"], []),
        (["from math import *  # noqa", "print(pi)  # noqa: F405"], []),
        (["%%capture output\nprint(1)", "print(output)"], []),
        (["%pip install numpy", "numpy.load(1)"], ["cell 2: numpy is not defined"]),
        (
            ["import os", "!ls {os.sep} tmp", "print(tmp)"],
            ["cell 3: tmp is not defined"],
        ),
        (["names = !ls", "print(names)"], []),
        (
            ["import sys as system", "system.breakpointhook()"],
            ["cell 2: remove this call of sys.breakpointhook"],
        ),
    ],
)
def test_names_carry_from_cell_to_cell(cells, expected):
    assert messages(*cells) == expected


def test_a_fix_keeps_what_another_cell_reads():
    notebook("import os\nimport sys", "print(sys)")
    assert neaten("--fix", "n.ipynb").status == 0
    assert [cell["source"] for cell in json.loads(read("n.ipynb"))["cells"]] == [
        "import sys",
        "print(sys)",
    ]
