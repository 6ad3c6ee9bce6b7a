import pytest

from neaten import Options
from neaten.engine.checks import Checks
from neaten.engine.formatter import Formatter
from neaten.sources.docs import review_docs, review_with_doctests
from neaten.text.edits import apply_edits


def reviewed(kind, text):
    """The new text, and the line and reason of each block that was passed over."""
    source = text.encode()
    if kind == "py":
        result = review_with_doctests(Formatter(), source, Options(), Checks())
    else:
        result = review_docs(Formatter(), source, kind == "md", Options())
    passed = [(block.line, block.reason) for block in result.passed_over]
    return apply_edits(source, result.edits).decode(), passed


@pytest.mark.parametrize("ending", ["\n", "\r\n", "no last"])
@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("md", '??? note "A"\n    ```py\n    CODE\n    ```\n'),
        (
            "md",
            '=== "A"\n\n    !!! tip\n\n        ```python\n        CODE\n        ```\n',
        ),
        (
            "md",
            '1. a\n\n    === "B"\n\n        ``` { .py a="b" }\n        CODE\n        ```\n',
        ),
        ("md", "Term\n:   Meaning\n\n    ```python{1}\n    CODE\n    ```\n"),
        ("md", "- a\n\n\t```Python\n\tCODE\n\t```\n"),
        ("md", "<details>\n```python\nCODE\n```\n</details>\n"),
        ("md", "```python\nCODE\n"),
        ("md", "```{code-block} python\n---\nname: a\n---\nCODE\n```\n"),
        ("md", "```{code-cell} ipython3\n:tags: [a]\n%time  a\nCODE\nplot();\n```\n"),
        ("md", "---\nkernelspec:\n  name: python3\n---\n```{code-cell}\nCODE\n```\n"),
        ("md", "---\njupyter:\n  a: b\n---\n```python\nCODE\nplot();\n```\n"),
        ("md", "```{python}\n#| echo: false\nCODE\n#> 1\n```\n"),
        ("md", "`````{tab-set}\n````{tab-item} A\n```python\nCODE\n```\n````\n`````\n"),
        ("md", "::::{note}\n:::{code-block} py\n:linenos:\n\nCODE\n:::\n::::\n"),
        ("md", ":::tip\n```python\nCODE\n```\n:::\n"),
        ("md", "```{eval-rst}\n.. code:: python\n\n   CODE\n```\n"),
        ("rst", ".. Code-Block :: Python\n\n\tCODE\n"),
        ("rst", ".. code:: py\n\t:name: a\n\t\tb\n\t:class: c\n\n\tCODE\n"),
        ("rst", "#. a\n\n   * - .. code:: py\n\n          CODE\n\n       Text x=1\n"),
        ("rst", ":Usage: .. code:: py\n\n           CODE\n"),
        ("rst", ".. tabs::\n\n   .. code-tab:: py Title\n\n      CODE\n"),
        ("rst", ".. note:: A\n\n   .. testcode:: b\n\n      CODE\n"),
        ("rst", "A::\n\n   b=1\n\n..\n\n   .. code:: py\n\n      CODE\n"),
        ("rst", "::\n\n   $ python\n   >>> CODE\n"),
        ("rst", ".. code:: py\n\n   >>> CODE\n\toutput\n"),
        ("rst", "Try::\n\n   >>> CODE\n"),
    ],
)
def test_blocks_as_people_write_them(kind, text, ending):
    text = text[:-1] if ending == "no last" else text.replace("\n", ending)
    new = text.replace("CODE", 'a = "é"')
    assert reviewed(kind, text.replace("CODE", "a='é'  ")) == (new, [])


@pytest.mark.parametrize(
    ("kind", "text", "line", "reason"),
    [
        ("md", '```py\nclass A:\n    --8<-- "a.py:b"\n```\n', 2, "includes a file"),
        ("md", "```py\n{{ include('a.py') }}\n```\n", 2, "template"),
        ("md", "```py\nIn [1]: a=1\n```\n", 2, "IPython session"),
        ("md", "```py\n- old()\n+ new()\n```\n", 2, "diff"),
        ("md", "```py\na=1\nb c\n```\n", 2, "does not parse: on its line 2"),
        ("md", "Write:\n\n    ```py\n    a=1\n    ```\n", 3, "quoted"),
        ("md", "<!--\n```py\na=1\n```\n-->\n", 2, "quoted"),
        ("md", "```{code-cell}\na=1\n```\n", 2, "names a language"),
        ("md", "% fmt: off\n```py\na=1\n```\n", 3, "off"),
        ("md", "```{code-cell} python\n%%sh\na=1\n```\n", 2, "%%sh"),
        pytest.param("md", "```{note}\n" * 500, 22, "too deeply", id="deep"),
        ("md", "- ```py\n  if a:\n\tb=1\n  ```\n", 2, "tab"),
        ("rst", ".. code:: py\n\n   if a:\n\tb=1\n", 3, "tab"),
        ("rst", "- Write::\n\n    .. code:: py\n\n       a=1\n", 3, "literal block"),
        ("rst", "::\n\n   Title\n   =====\n   >>> a=1\n", 5, "literal block"),
        ("rst", ".. old\n   .. code:: py\n\n      a=1\n", 2, "comment"),
        ("rst", "| .. code:: py |\n|              |\n|    a=1       |\n", 1, "table"),
        ("rst", ">>> a=1; b\n", 1, "several statements"),
        ("py", '"""\n>>> a="\\t"\n"""\n', 2, "backslash"),
        ("py", '""">>> a=1\nb\n"""\n', 1, "shares a line"),
    ],
)
def test_what_is_passed_over_is_recorded(kind, text, line, reason):
    new, [passed] = reviewed(kind, text)
    assert (new, passed[0]) == (text, line)
    assert reason in passed[1]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("md", ":::{code-block} md\n```py\na=1\n```\n:::\n"),
        ("md", "```{code-cell} r\na<-1\n```\n"),
        ("rst", ".. parsed-literal::\n\n   >>> *a*+1\n"),
        ("rst", ">>>>>>> my-branch\n"),
    ],
)
def test_other_languages_are_not_even_counted(kind, text):
    assert reviewed(kind, text) == (text, [])


def test_an_example_keeps_its_value():
    text = ">>> ' a '\n>>> (''' b ''')\n>>> for _ in 'c':\n...   ' d '\n"
    new = '>>> " a "\n>>> (""" b """)\n>>> for _ in "c":\n...     \' d \'\n'
    assert reviewed("rst", text) == (new, [])


def test_a_quote_without_its_space():
    new, _ = reviewed("md", ">```py\n>if a: b\n>```\n")
    assert new == ">```py\n>if a:\n>     b\n>```\n"
