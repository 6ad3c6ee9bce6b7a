import pytest
from programs import program
from support import neaten, read, reported, write

from neaten import format_source


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.md",
            "x=1\n```python\nx=1\n```\n~~~text\nx=1\n~~~\n",
            "x=1\n```python\nx = 1\n```\n~~~text\nx=1\n~~~\n",
        ),
        (
            "a.md",
            "- a\r\n  ```py\r\n  x=[1,]\r\n  ```\r\n",
            "- a\r\n  ```py\r\n  x = [\r\n      1,\r\n  ]\r\n  ```\r\n",
        ),
        (
            "a.md",
            "> ```python\n> import a\n> x=1\n> ```\n",
            "> ```python\n> import a\n>\n> x = 1\n> ```\n",
        ),
        ("a.md", "```python\nx=(\n```\n````md\n```python\nx=1\n```\n````\n", None),
        (
            "a.md",
            "```pycon\n>>> x=[1,]\n>>> if x:\n...   'a'\n...\n'a'\n>>> a;b\n```\n",
            "```pycon\n>>> x = [\n...     1,\n... ]\n>>> if x:\n...     \"a\"\n...\n'a'\n>>> a;b\n```\n",
        ),
        (
            "a.rst",
            ".. code-block:: python\n   :linenos:\n\n   import a\n   x=1\n\nx=1\n\n>>> y=2\n",
            ".. code-block:: python\n   :linenos:\n\n   import a\n\n   x = 1\n\nx=1\n\n>>> y = 2\n",
        ),
        ("a.md", "<!-- fmt: off -->\n```python\nx=1\n```\n", None),
        ("a.py", '# fmt: off\n"""\n>>> x=1\n"""\n', None),
        ("a.rst", ".. code:: text\n\n   >>> x=1\n", None),
        (
            "a.py",
            'def f():\n  """Doc.\n\n  >>> f( \'a\' )\n  \'a\'\n  """\n',
            'def f():\n    """Doc.\n\n    >>> f("a")\n    \'a\'\n    """\n',
        ),
        ("a.py", "\"\"\"\n>>> x='''a'''\n>>> y='\\\\n'\n\"\"\"\n", None),
    ],
)
def test_blocks(name, text, expected):
    write(name, text)
    assert neaten("--docs", ".").status == 0
    assert read(name) == (expected or text)
    assert reported("--docs") == []


def test_docs_are_off_by_default_and_positions_are_the_files():
    write("a.md", "# é\n\n1. a\n   ```python\n   x = 'a'\n   ```\n")
    assert reported() == reported("a.md") == []
    assert neaten("--check", "--docs").out == "a.md:5:8: quotes prefer double quotes\n"


def test_any_program_in_a_quote_comes_out_formatted():
    def quoted(code):
        return "".join(
            f"> {line}" if line != "\n" else ">\n"
            for line in f"```python\n{code}```\n".splitlines(True)
        )

    for seed in range(60):
        write(f"{seed}.md", quoted(program(seed)))
    neaten("--docs", ".")
    for seed in range(60):
        assert read(f"{seed}.md") == quoted(format_source(program(seed))), seed
