from neaten import format_source


def test_a_run_of_needless_escapes_goes_in_one_pass():
    source = "x = '''a " + r"\"\"\"" + '"""' + " b'''\n"
    assert format_source(source) == "x = '''a " + '"' * 6 + " b'''\n"
