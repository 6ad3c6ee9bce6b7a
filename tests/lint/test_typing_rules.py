"""What the examples of the PYI, TC, ICN and TID rules are too short to show."""

import pytest
from linting import findings, fixed

from neaten.lint.imports.options import ImportOptions
from neaten.lint.options import SAFE, LintOptions
from neaten.project.first_party import FirstParty

TYPING = "from typing import Literal, Optional, Union\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Union[int, Union[str, int]]", "Union[int, str]"),
        ("Optional[int] | Optional[str]", "Optional[int] | str"),
        ("Optional[None]", "None"),
        ("'list[int | int]'", "'list[int]'"),
        ("Union[Literal[1], str, Literal[2]]", "Union[Literal[1, 2], str]"),
        ("Union['A', 'A'] | int", "Union['A', 'A'] | int"),
        (
            "Literal['a b'] | list[Literal['ab']]",
            "Literal['a b'] | list[Literal['ab']]",
        ),
    ],
)
def test_a_union_keeps_its_spelling_and_still_runs(before, after):
    assert fixed(f"{TYPING}x: {before}\n", "PYI016 PYI030") == f"{TYPING}x: {after}\n"


def test_a_long_union_needs_no_recursion():
    assert fixed("x: " + " | ".join(["int"] * 3000) + "\n", "PYI016") == "x: int\n"


def test_a_safe_fix_leaves_what_a_decorator_may_read():
    source = "@app.get('/')\ndef page(number: int | float): ...\n"
    assert findings(source, "PYI041")
    assert fixed(source, "PYI041", SAFE) == source


def test_a_safe_fix_adds_no_dependency():
    source = (
        "from typing import TypeVar\nT = TypeVar('T')\n"
        "class A:\n    def copy(self: T) -> T: ...\n"
    )
    assert fixed(source, "PYI019", SAFE, target=10) == source
    assert "def copy(self) -> Self" in fixed(source, "PYI019", SAFE, target=11)
    assert "typing_extensions" in fixed(source, "PYI019", SAFE, target=10, path="a.pyi")


def test_imports_for_types_share_one_block_and_keep_their_comments():
    source = (
        "import httpx  # the client\nfrom decimal import Decimal\nfrom . import cart\n"
        "def pay(client: 'httpx.Client', price: 'Decimal', items: 'cart.Items'): ...\n"
    )
    result = fixed(source, "TC001 TC002 TC003")
    assert result.count("if TYPE_CHECKING:") == 1
    for line in source.splitlines()[:3]:
        assert f"\n    {line}\n" in result


def test_a_name_that_a_type_statement_reads_may_stay_on_either_side():
    alias = "type Price = Decimal\n"
    assert not findings("from decimal import Decimal\n" + alias, "TC003")
    guarded = "if TYPE_CHECKING:\n    from decimal import Decimal\n"
    assert not findings(guarded + alias, "TC004")


def test_an_import_keeps_its_name_if_the_usual_one_is_taken():
    source = "import numpy\ndef grid(np):\n    return numpy.zeros(np)\n"
    assert findings(source, "ICN001")
    assert fixed(source, "ICN001") == source


def test_a_package_is_named_in_full_though_a_folder_repeats(tmp_path):
    inner = tmp_path / "shop" / "plugins" / "shop"
    inner.mkdir(parents=True)
    for folder in (inner, inner.parent, inner.parent.parent):
        (folder / "__init__.py").touch()
    lint = LintOptions(frozenset(["TID252"]), imports=ImportOptions())
    assert FirstParty().package(lint, str(inner / "a.py")) == "shop.plugins.shop"


def test_the_metadata_of_an_annotation_is_there_to_be_read():
    source = (
        "from typing import Annotated\nfrom web import Query\n"
        "def page(number: Annotated[int, Query()]): ...\n"
    )
    assert not findings(source, "TC002", target=14)


def test_a_listed_base_class_may_be_imported_relatively():
    source = (
        "from decimal import Decimal\nfrom .base import Model\n"
        "class Price(Model):\n    amount: Decimal\n"
    )
    listed = {
        "flake8-type-checking.runtime-evaluated-base-classes": ["shop.base.Model"]
    }
    assert findings(source, "TC003", target=14)
    assert not findings(source, "TC003", target=14, **listed)


def test_type_checking_may_be_imported_by_another_name():
    source = (
        "from typing import TYPE_CHECKING as _CHECKING\n"
        "if _CHECKING:\n    from decimal import Decimal\n"
        "def total() -> 'Decimal': ...\n"
    )
    assert not findings(source, "TC003")
