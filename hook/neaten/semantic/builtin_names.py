"""The names that need no import, by the version of Python."""

from functools import cache

ALWAYS = """
    ArithmeticError AssertionError AttributeError BaseException BlockingIOError
    BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError
    ConnectionError ConnectionRefusedError ConnectionResetError DeprecationWarning
    EOFError Ellipsis EnvironmentError Exception FileExistsError FileNotFoundError
    FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning
    IndentationError IndexError InterruptedError IsADirectoryError KeyError
    KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError
    NotADirectoryError NotImplemented NotImplementedError OSError OverflowError
    PendingDeprecationWarning PermissionError ProcessLookupError RecursionError
    ReferenceError ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration
    StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError
    TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError
    UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning WindowsError
    ZeroDivisionError
    abs all any ascii bin bool breakpoint bytearray bytes callable chr classmethod
    compile complex copyright credits delattr dict dir divmod enumerate eval exec exit
    filter float format frozenset getattr globals hasattr hash help hex id input int
    isinstance issubclass iter len license list locals map max memoryview min next
    object oct open ord pow print property quit range repr reversed round set setattr
    slice sorted staticmethod str sum super tuple type vars zip
    __annotations__ __build_class__ __builtins__ __cached__ __debug__ __doc__ __file__
    __import__ __loader__ __name__ __package__ __spec__ __warningregistry__
"""
SINCE = {
    10: "EncodingWarning aiter anext",
    11: "BaseExceptionGroup ExceptionGroup",
    13: "PythonFinalizationError",
    14: "__annotate__",
    15: "ImportCycleError __lazy_import__ frozendict sentinel",
}
IN_NOTEBOOKS = ("__IPYTHON__", "display", "get_ipython")


@cache
def builtin_names(version: int, extra: tuple[str, ...] = ()) -> frozenset[str]:
    """Those of Python 3.`version`, with the globals that every module has."""
    newer = [names for since, names in SINCE.items() if since <= version]
    return frozenset(" ".join([ALWAYS, *newer, *extra]).split())
