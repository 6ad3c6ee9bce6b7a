"""Which rules run. Where a config is Ruff's or flake8's, so is the expected answer."""

import json

import pytest
from running import selected, settings_for, taken
from support import neaten, read, write

from neaten.lint import registry
from neaten.lint.options import ALWAYS, BY_HAND, NEVER, SAFE, UNSAFE
from neaten.lint.ruff_codes import DEFAULT
from neaten.settings.keys import UsageError, per_file_pairs


def lint(*flags, name="a.py"):
    write(name)
    return settings_for(name, "--lint", *flags).lint


def rules(*flags, name="a.py"):
    return " ".join(sorted(lint(*flags, name=name).rules))


def warnings(*flags):
    write("a.py")
    run = selected("--lint", *flags)
    return run.check_rules(run.settings, [])


def test_the_defaults():
    assert {"F401", "F821", "E722", "B006"} < lint().rules
    assert not {"E501", "F403", "I001", "FA100"} & lint().rules
    write("ruff.toml", "")
    assert lint().rules == DEFAULT


@pytest.mark.parametrize(
    ("flags", "codes"),
    [
        ("--select E71,debugger", "E711 E712 E713 E714 T100"),
        ("--select E71 --disable E712,none-comparison", "E713 E714"),
        ("--select E711 --disable E7,ALL", "E711"),
        ("--select E711 --disable E711", ""),
        ("--select T", "T100 T201 T203"),
        ("--select EM,E --disable E", "EM101 EM102 EM103"),
        ("--select PLE01 --disable PL,PLE011", "PLE0100 PLE0101"),
        ("--select TCH001,PGH001,B001", "E722 S307 TC001"),
        ("--select D21", "D210 D211 D212 D214 D215"),
        ("--select E711 --extend-select W605", "E711 W605"),
        ("--select E71 --per-file-ignores a.py:E711,b.py:E712", "E712 E713 E714"),
        ("--select E711,E712 --per-file-ignores !b.py:E711", "E712"),
    ],
)
def test_selectors(flags, codes):
    assert rules(*flags.split()) == codes


@pytest.mark.parametrize("flag", ["--select=F", "--extend-select=F", "--fix"])
def test_a_flag_turns_linting_on_and_a_config_does_not(flag):
    write(
        "pyproject.toml",
        "[tool.ruff]\nfix = true\n[tool.neaten]\nselect = ['F']\nfix = true",
    )
    write("a.py")
    assert settings_for("a.py", flag).lints
    assert not settings_for("a.py").lints


def test_flags_beat_our_table_which_beats_ruffs_which_beats_flake8s():
    write(".flake8", "[flake8]\nselect = W605")
    assert rules() == "W605"
    write("ruff.toml", "lint.select = ['E71']\nlint.ignore = ['E711']")
    assert rules() == "E712 E713 E714"
    write(
        "pyproject.toml", "[tool.neaten]\nextend-select = ['T100']\ndisable = ['E714']"
    )
    assert rules() == "E712 E713 T100"
    assert rules("--extend-select", "E71") == "E711 E712 E713 E714 T100"
    assert rules("--select", "E711") == "E711"


@pytest.mark.parametrize(
    ("config", "codes"),
    [
        (
            "select = ['E71']\nextend-ignore = ['E711']\nlint.ignore = ['E712']",
            "E713 E714",
        ),
        ("select = ['F']\nlint.select = ['C9']", "C901"),
        ("extend = 'base.toml'\nlint.ignore = ['E712']", "E713 E714"),
        ("extend = 'base.toml'\nlint.select = ['E711']", "E711"),
        ("lint.select = ['W3', 'E203', 'E999']", ""),
        ("lint.preview = true\nlint.select = ['W3', 'is-literal']", "F632 W391"),
        (
            "preview = true\nformat.preview = false\nlint.explicit-preview-rules = true\nlint.select = ['W3', 'E203']",
            "E203",
        ),
        ("lint.select = ['D21']", "D210 D211 D212 D214 D215"),
        (
            "lint.select = ['D21', 'D215']\nlint.pydocstyle.convention = 'pep257'",
            "D210 D211 D215",
        ),
        (
            """extend = 'base.toml'
            lint.per-file-ignores = {'*.py' = ['E712']}
            lint.extend-per-file-ignores = {'a.py' = ['E713']}""",
            "E714",
        ),
    ],
)
def test_ruffs_selection(config, codes):
    write("base.toml", "[lint]\nselect = ['E71']\nignore = ['E711']")
    write("ruff.toml", config)
    assert rules() == codes


def test_ruffs_options():
    write(
        "ruff.toml",
        """
        line-length = 100
        target-version = "py39"
        builtins = ["_"]
        [lint]
        typing-modules = ["compat"]
        dummy-variable-rgx = "^unused"
        external = ["V"]
        mccabe.max-complexity = 7
        """,
    )
    options = lint()
    assert (options.line_length, options.target_version) == (100, 9)
    assert (options.builtins, options.typing_modules) == (("_",), ("compat",))
    assert options.dummy_names == "^unused"
    assert dict(options.rule_options) == {
        "external": ("V",),
        "mccabe.max-complexity": 7,
    }
    assert lint("-l", "70", "-t", "py312")[3:5] == (12, 70)


def test_the_lint_line_limit_is_its_own():
    write("pyproject.toml", "[tool.black]\nline-length = 90")
    assert lint().line_length == 90
    write("tox.ini", "[flake8]")
    assert lint().line_length == 79
    write("ruff.toml", "line-length = 100\nlint.pycodestyle.max-line-length = 120")
    assert lint("-l", "70").line_length == 120
    assert lint("--max-line-length", "130").line_length == 130
    assert settings_for("a.py", "--lint").options.line_length == 90


def test_levels_of_fixes():
    assert lint().fix_level == lint("--unsafe-fixes").fix_level == ALWAYS
    assert lint("--fix").fix_level == SAFE
    assert lint("--fix", "--unsafe-fixes").fix_level == UNSAFE
    write(
        "ruff.toml",
        "fix = true\n[lint]\nunfixable = ['F84']\nextend-fixable = ['F842']\n"
        "extend-safe-fixes = ['E711']\nextend-unsafe-fixes = ['F401']",
    )
    assert lint().fix_level == SAFE
    assert dict(lint().fix_levels) == {"E711": SAFE, "F401": UNSAFE, "F841": BY_HAND}


def test_what_black_excludes_is_linted_but_not_fixed():
    write("pyproject.toml", "[tool.black]\nforce-exclude = 'a.py'")
    assert lint("--fix").fix_level == NEVER
    source = "x  =  f'a'\n"
    write("a.py", source)
    result = neaten("--fix", "a.py")
    assert (result.status, read("a.py")) == (1, source)


@pytest.mark.parametrize("name", ["setup.cfg", "tox.ini", ".flake8"])
def test_flake8(repo, name):
    write(
        f"app/{name}",
        """[flake8]
max_line_length = 100
max-complexity = 12
extend-ignore =
    # the formatter's
    E203, W503,
    E7
extend-select = E711
exclude = ./docs/conf.py, migrations
builtins = _
per-file-ignores =
    __init__.py, api.py: F401 F403
    tests/*: E501
    tests/data/*:F821
""",
    )
    options = lint(name="app/a.py")
    assert {"C901", "E501", "E711", "F403", "W291"} < options.rules
    assert not {"E722", "W505", "B006", "I001"} & options.rules
    assert (options.line_length, options.builtins[0]) == (100, "_")
    assert dict(options.rule_options) == {"mccabe.max-complexity": 12}
    assert options.rules - lint(name="app/api.py").rules == {"F401", "F403"}
    assert options.rules - lint(name="app/tests/data/b.py").rules == {"F821"}
    for skipped in ("docs/conf.py", "x/migrations/m.py", "c.pyi"):
        write(f"app/{skipped}")
    assert taken("--lint", "--no-format") == [
        "app/a.py",
        "app/api.py",
        "app/tests/data/b.py",
    ]
    assert len(taken("--lint")) == 6


def test_flake8s_plug_ins():
    write(
        "pyproject.toml",
        "[tool.flake8]\nselect = ['B', 'C', 'E', 'B950', 'W503', 'X1']\nignore = ['E501']\nmax-line-length = 80",
    )
    options = lint()
    assert {"B006", "E501", "X1"} < options.rules
    assert (
        not {"B904", "BLE001", "C400", "C901", "EM101", "W503", "F401"} & options.rules
    )
    assert options.line_length == 88


def test_isorts_config_adds_the_sorting_of_imports():
    write(".isort.cfg", "[settings]\nprofile = black")
    assert "I001" in rules()
    write(".flake8", "[flake8]\nselect = E711\nexclude = made")
    assert rules() == "E711 I001"
    assert rules(name="made/deep/a.py") == "I001"
    write("ruff.toml", "lint.select = ['E712']")
    assert rules() == "E712"


def test_both_spellings_of_per_file_ignores():
    expected = {"a.py": ["F401", "E5"], "{b,c}/*": ["debugger"]}
    assert per_file_pairs("a.py:F401,a.py:E5,{b,c}/*:debugger", "") == expected
    assert per_file_pairs("a.py: F401, E5\n{b,c}/* : debugger", "") == expected
    with pytest.raises(UsageError, match="GLOB:RULES"):
        per_file_pairs("F401", "")


def test_what_we_lack_is_named_once():
    write("ruff.toml", "[lint]\nselect = ['F401', 'AIR001', 'ZZ9']")
    write("sub/ruff.toml", "[lint]\nselect = ['AIR002']")
    write("sub/b.py")
    assert warnings()[0].endswith(("AIR001, AIR002, ZZ9", "AIR001, AIR002, F401, ZZ9"))
    assert warnings("--disable", "AIR,ZZ9,F", "a.py") == []
    [line] = warnings("--select", "ALL")
    assert " of AIR" in line
    assert "AIR301" in warnings("--select", "ALL", "-v")[0]


def test_a_key_that_is_not_honoured_is_named():
    write(
        "ruff.toml",
        "fix-only = true\n[lint]\nselect = ['B006']\nflake8-bugbear.novelty = 1\nflake8-self.novelty = 1",
    )
    assert warnings() == [
        "not honoured: fix-only (ruff.toml), flake8-bugbear.novelty (ruff.toml)"
    ]


def test_a_mistyped_rule():
    with pytest.raises(UsageError, match="did you mean debugger"):
        warnings("--extend-select", "debuger")
    assert "there is no rule F4001" in warnings("--select=T100", "--disable=F4001")[0]


def test_no_format():
    write("a.py", "x  =  f'a'\n")
    assert neaten("--no-format", "a.py").status == 2
    found = neaten("--no-format", "--lint", "--check", "--output-format", "json").out
    assert "spacing" not in json.dumps(json.loads(found))
    assert neaten("--no-format", "--lint", "a.py").status == 0
    assert read("a.py") == "x  =  'a'\n"


def test_the_summary_says_what_each_level_would_fix():
    write(
        "ruff.toml",
        "[lint]\nselect = ['F541', 'T100', 'W605']\nextend-unsafe-fixes = ['F541']\nextend-safe-fixes = ['W605']",
    )
    write("a.py", 'breakpoint(f"a", f"b", "\\d")\n')
    assert neaten("--lint", "a.py").err.splitlines() == [
        "2 empty-f-string (2 for --fix --unsafe-fixes), 1 debugger, 1 invalid-escape (1 for --fix)",
        "1 file already formatted, 1 finding for --fix, 2 findings for --fix --unsafe-fixes, 1 finding to fix by hand.",
    ]


def test_a_built_in_rule_that_ruff_does_not_have(monkeypatch):
    added = registry.find_rule("B006")._replace(name="novelty", code="B990")
    for key in ("novelty", "B990"):
        monkeypatch.setitem(registry.RULES, key, added)
    assert rules("--select=B990") == rules("--select=novelty") == "B990"
    assert warnings("--select=B990") == []
