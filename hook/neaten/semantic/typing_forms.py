"""Which calls and subscripts take types, so that a string there is read as one."""

from typing import Final

TYPING_MODULES: Final = frozenset(["typing", "typing_extensions", "_typeshed"])
# The modules with something of the kinds below.
MODULES: Final = TYPING_MODULES | frozenset("""
    asyncio collections concurrent contextlib functools mypy_extensions os queue re
    weakref
    """.split())
GENERICS: Final = frozenset("""
    dict frozenset list set tuple type
    asyncio.Future asyncio.Queue asyncio.Task concurrent.futures.Future
    collections.ChainMap collections.Counter collections.OrderedDict
    collections.defaultdict collections.deque
    contextlib.AbstractAsyncContextManager contextlib.AbstractContextManager
    functools.partial os.PathLike queue.Queue re.Match re.Pattern
    weakref.WeakKeyDictionary weakref.WeakSet weakref.WeakValueDictionary weakref.ref
    """.split())

# For each call: the first and the last position that hold types, and the keywords.
ANY_KEYWORD: Final = "*"
CALLS: Final[dict[str, tuple[int, int, str]]] = {
    "cast": (0, 0, "typ"),
    "assert_type": (1, 1, ""),
    "NewType": (1, 1, "tp"),
    "TypeVar": (1, 1000, "bound default"),
    "ParamSpec": (1, 0, "bound default"),
    "TypeVarTuple": (1, 0, "default"),
    "TypeAliasType": (1, 1, "value type_params"),
    "NamedTuple": (1, 1, ANY_KEYWORD),
    "TypedDict": (1, 1, ANY_KEYWORD),
    "Arg": (0, 0, "type"),
    "DefaultArg": (0, 0, "type"),
    "NamedArg": (0, 0, "type"),
    "DefaultNamedArg": (0, 0, "type"),
    "VarArg": (0, 0, "type"),
    "KwArg": (0, 0, "type"),
}
