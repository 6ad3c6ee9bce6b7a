"""Which names of the standard library have moved where, and since when."""

from functools import cache

NEEDLESS_FUTURES = """
    absolute_import division generator_stop generators nested_scopes print_function
    unicode_literals with_statement
    """.split()
CHANGED_BUILTINS = """
    * ascii bytes chr dict filter hex input int isinstance list map max min next object
    oct open pow range round str super zip
    """
# The modules that offered Python 2 the builtins of Python 3.
BUILTIN_IN = {
    "builtins": CHANGED_BUILTINS,
    "io": "open",
    "six": "callable next",
    "six.moves": "filter input map range zip",
    "six.moves.builtins": CHANGED_BUILTINS,
}

# Members of `typing` whose successors, since Python 3.9, go by other names.
RENAMED = {
    "AbstractSet": "collections.abc.Set",
    "AsyncContextManager": "contextlib.AbstractAsyncContextManager",
    "ContextManager": "contextlib.AbstractContextManager",
    "DefaultDict": "collections.defaultdict",
    "Deque": "collections.deque",
    "Dict": "dict",
    "FrozenSet": "frozenset",
    "List": "list",
    "Set": "set",
    "Tuple": "tuple",
    "Type": "type",
}
ABSTRACT = """
    AsyncIterable AsyncIterator Awaitable Collection Container Coroutine Hashable
    ItemsView Iterable Iterator KeysView Mapping MappingView MutableMapping
    MutableSequence MutableSet Reversible Sequence Sized ValuesView
    """
GENERATORS = " AsyncGenerator Generator"
# For each old home: since which 3.N, to where, and which names. A backport counts from
# the version in which the standard library caught up with its last improvement.
MOVES: dict[str, list[tuple[int, str, str]]] = {
    "backports.strenum": [(11, "enum", "StrEnum")],
    "collections": [
        (3, "collections.abc", ABSTRACT + GENERATORS + " ByteString Callable Set")
    ],
    "mypy_extensions": [(7, "typing", "NoReturn"), (8, "typing", "TypedDict")],
    "pipes": [(3, "shlex", "quote")],
    "typing": [
        (9, "collections", "ChainMap Counter OrderedDict"),
        (9, "collections.abc", ABSTRACT + GENERATORS),
        (9, "re", "Match Pattern"),
        (10, "collections.abc", "Callable"),
    ],
    "typing.io": [(7, "typing", "BinaryIO IO TextIO")],
    "typing.re": [(7, "typing", "Match Pattern")],
    "typing_extensions": [
        (7, "typing", ABSTRACT + """
            AbstractSet AnyStr BinaryIO Callable ChainMap ClassVar Counter DefaultDict
            Deque Dict ForwardRef FrozenSet Generic IO List Match NoReturn Optional
            Pattern Set TYPE_CHECKING Text TextIO Tuple Type Union cast
            no_type_check"""),
        (8, "typing", "Final OrderedDict"),
        (9, "typing", "Annotated"),
        (10, "typing", """
            Concatenate Literal NewType ParamSpecArgs ParamSpecKwargs TypeAlias
            TypeGuard get_args get_origin"""),
        (11, "typing", """
            Any LiteralString Never NotRequired Required Self assert_never assert_type
            clear_overloads final get_overloads overload reveal_type"""),
        (12, "collections.abc", "Buffer"),
        (12, "types", "get_original_bases"),
        (12, "typing", """
            NamedTuple Protocol SupportsAbs SupportsBytes SupportsComplex SupportsFloat
            SupportsIndex SupportsInt SupportsRound TypeAliasType Unpack
            dataclass_transform override"""),
        (13, "types", "CapsuleType"),
        (13, "typing", GENERATORS + """
            AsyncContextManager ContextManager NoDefault ParamSpec ReadOnly TypeIs
            TypeVar TypeVarTuple get_protocol_members get_type_hints is_protocol
            runtime_checkable"""),
        (13, "warnings", "deprecated"),
        (15, "typing", "TypeForm"),
    ],
}  # fmt: skip


@cache
def moved_to(module: str, target_version: int) -> dict[str, str]:
    """The new home of each name that has left the module by then."""
    return {
        name: home
        for version, home, names in MOVES[module]
        if version <= target_version
        for name in names.split()
    }
