"""Compiled searches that spare a rule from looking at every node, token or line.

A sieve may let too much through. Its rule decides.
"""

from typing import cast

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from neaten.lint.file import File
from neaten.lint.patterns.parts import is_same
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.semantic.scopes import Binding
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import first_quote
from neaten.syntax.tree import Tree
from neaten.syntax.view.base import N, Node, Span
from neaten.syntax.view.expressions import Comparison, Dict
from neaten.syntax.view.statements import (
    AnyImport,
    Class,
    ExpressionStatement,
    For,
    Function,
    If,
    ImportFrom,
)
from neaten.syntax.view.viewer import Classes, kinds_for, kinds_of
from neaten.text.characters import LF, SPACE, TAB
from neaten.text.columns import NONE
from neaten.text.searching import find_byte


def indexes_of_any(file: File, classes: Classes) -> vec[i64]:
    """Of the nodes that may be of these classes, kind by kind."""
    kinds = kinds_for(classes).listed
    if len(kinds) == 1:
        return file.indexes_of(kinds[0])
    found = vec[i64]()
    for kind in kinds:
        found = extend(found, file.indexes_of(kind))
    return found


def count_of(file: File, classes: Classes) -> i64:
    count: i64 = 0
    for kind in kinds_for(classes).listed:
        count += file.kinds.count(kind)
    return count


def parents_among(file: File, parent: type, children: Classes) -> vec[i64]:
    """The nodes that may be a `parent` of such a child. The rarer side leads."""
    if count_of(file, parent) <= count_of(file, children):
        return indexes_of_any(file, parent)
    tree, wanted = file.tree, kinds_of(parent)
    found: list[int] = []
    for child in indexes_of_any(file, children):
        node = tree.parent(child)
        while node != NONE and tree.kind(node) == nk.PARENTHESES:
            node = tree.parent(node)
        if node != NONE and wanted[tree.kind(node)]:
            found.append(node)
    return vec[i64](sorted(set(found)) if len(found) > 1 else found)


def having(
    file: File, parent: type[N], children: tuple[type, ...], operator: i64 = NONE
) -> list[N]:
    """Each `parent` with one of these children, and with this token after any child."""
    tree = file.tree
    child_kinds = kinds_of(children)
    found: list[Node] = []
    for node in parents_among(file, parent, children):
        has_child = False
        has_operator = operator == NONE
        child = tree.last_child(node)
        while child != NONE:
            if child_kinds[tree.kind(tree.without_parentheses(child))]:
                has_child = True
            has_operator = has_operator or tree.kind_after(child) == operator
            child = tree.child_before(node, child)
        if has_child and has_operator:
            found += file.viewer.views_at(node)
    return [each for each in found if isinstance(each, parent)]


def imports_of(file: File, packages: frozenset[str]) -> list[AnyImport]:
    """The statements that import one of these top-level packages, or from it."""
    tree = file.tree
    found: list[Node] = []
    for node in file.indexes_of(nk.IMPORT_FROM):
        token = tree.first(node) + 1
        if tree.tokens.kind(token) == tk.FROM:  # after `lazy`
            token += 1
        if file.model.name_at(token) in packages:
            found.append(file.node(node))
    for node in file.indexes_of(nk.IMPORT):
        for alias in tree.children(node):
            if file.model.name_at(tree.first(alias)) in packages:
                found.append(file.node(node))
                break
    return cast(list[AnyImport], found)


def star_imports(file: File) -> list[ImportFrom]:
    tree = file.tree
    return [
        ImportFrom(file.viewer, node)
        for node in file.indexes_of(nk.IMPORT_FROM)
        if tree.tokens.kind(tree.last(node)) == tk.STAR
    ]


def classes_with_empty_parentheses(file: File) -> list[Class]:
    tree = file.tree
    return [
        cast(Class, file.node(node))
        for node in file.indexes_of(nk.CLASS)
        if tree.tokens.kind(tree.first(node) + 3) == tk.RPAR
    ]


def rebinding_classes(file: File) -> list[Class]:
    """Those that bind a name twice by assignments."""
    model, assigned = file.model, bk.ASSIGNMENT | bk.ANNOTATION
    found: set[int] = set()
    for binding in model.bindings:
        if binding.kind & assigned and model.scopes[binding.scope].kind == scopes.CLASS:
            scope = model.scopes[binding.scope]
            if scope.bindings.get(binding.name) is not binding:
                found.add(scope.node)
    return [cast(Class, file.node(node)) for node in sorted(found)]


def outside_functions(file: File, kinds: tuple[type, ...]) -> list[Node]:
    """Those whose nearest scope is no function and no lambda."""
    found: list[Node] = []
    for node in indexes_of_any(file, kinds):
        scope = file.model.scope(node).kind
        if scope != scopes.FUNCTION and scope != scopes.LAMBDA:
            found.append(file.node(node))
    return found


def holding(file: File, outer: type[N], inner: type) -> list[N]:
    """Each `outer` with an `inner` at any depth inside it."""
    tree = file.tree
    inner_kinds = kinds_for(inner).listed
    found: list[Node] = []
    for node in indexes_of_any(file, outer):
        start = tree.subtree_start(node)
        for kind in inner_kinds:
            if start < node and len(file.kinds.between(kind, start, node - 1)):
                found.append(file.node(node))
                break
    return [each for each in found if isinstance(each, outer)]


def odd_string_statements(file: File) -> list[ExpressionStatement]:
    """The statements that are a string, less plain ones with text: most docstrings."""
    tree, source = file.tree, file.source
    found: list[ExpressionStatement] = []
    for node in file.indexes_of(nk.EXPRESSION):
        value = tree.without_parentheses(node - 1)
        kind = tree.kind(value)
        if kind == nk.STRING:
            at, end = tree.start(value), tree.end(value)
            is_plain = at == first_quote(source, at)
            while at < end and (source[at] <= SPACE or source[at] == source[end - 1]):
                at += 1
            if is_plain and at < end:
                continue
        if kind in (nk.STRING, nk.FSTRING, nk.JOINED_STRINGS):
            found.append(ExpressionStatement(file.viewer, node))
    return found


def comparisons_of(file: File, names: frozenset[str]) -> list[Comparison]:
    """Those with an operand that resolves to one of these, or calls it."""
    tree = file.tree
    found: list[Comparison] = []
    for node in file.indexes_of(nk.COMPARISON):
        for child in tree.children(node):
            operand = tree.without_parentheses(child)
            if tree.kind(operand) == nk.CALL:
                operand = tree.first_child(operand)
            if file.model.resolve(operand) in names:
                found.append(Comparison(file.viewer, node))
                break
    return found


def dicts_with_like_keys(file: File) -> list[Dict]:
    """All but those whose keys are spelled in ways that plainly differ."""
    return [
        Dict(file.viewer, node)
        for node in file.indexes_of(nk.DICT)
        if has_like_keys(file.tree, node)
    ]


def has_like_keys(tree: Tree, display: i64) -> bool:
    keys = [
        tree.without_parentheses(child)
        for child in tree.children(display)
        if tree.kind_after(child) == tk.COLON
    ]
    if len(keys) < 2:
        return False
    tokens = tree.tokens
    seen: set[bytes] = set()
    for key in keys:
        kind, start, end = tree.kind(key), tree.start(key), tree.end(key)
        if kind == nk.ATTRIBUTE or kind == nk.CALL:
            continue
        if tokens.kind(tree.first(key)) == tk.STRING and kind == nk.STRING:
            spelling = tokens.text[first_quote(tokens.text, start) : end].strip(b"'\"")
        else:
            spelling = tokens.text[start:end]
            if kind != nk.NAME and not spelling.isdigit():
                return True
        if spelling in seen:
            return True
        seen.add(spelling)
    return False


def functions_with_blocks(file: File, least: i64) -> list[Function]:
    """Those with at least so many blocks, their own and inner functions' included."""
    tree = file.tree
    return [
        cast(Function, file.node(node))
        for node in file.indexes_of(nk.FUNCTION)
        if len(file.kinds.between(nk.BLOCK, tree.subtree_start(node), node)) >= least
    ]


def tokens_of_kind(file: File, kind: i64, not_before: i64 = NONE) -> list[int]:
    tokens = file.tree.tokens
    found: list[int] = []
    for token in range(tokens.count):
        if tokens.kind(token) == kind and tokens.kind(token + 1) != not_before:
            found.append(token)
    return found


def doubled_parentheses(file: File) -> list[int]:
    """The opening token of each pair that is all there is inside another."""
    tree, tokens = file.tree, file.tree.tokens
    found: list[int] = []
    for kind in (nk.PARENTHESES, nk.EMPTY_TUPLE):
        for node in file.indexes_of(kind):
            token, before = tree.first(node), tree.kind_before(node)
            if before == tk.LPAR or before == tk.CALL_LPAR:
                if tokens.partner(token - 1) == tokens.partner(token) + 1:
                    found.append(token)
    return sorted(found)


def strings_with_prefix(file: File, letter: bytes) -> list[Node]:
    """Those that start with this lower-case letter, in any case. Parts count singly."""
    tree, source = file.tree, file.source
    lower, upper = letter[0], letter.upper()[0]
    found: list[Node] = []
    for node in file.indexes_of(nk.STRING):
        first = source[tree.start(node)]
        if first == lower or first == upper:
            found.append(file.node(node))
    return found


def in_annotations(file: File, kind: type[N]) -> list[N]:
    """Each of this class in an annotation, quoted or not, outside `Literal`."""
    tree = file.tree
    wanted = kinds_of(cast(type, kind))
    found: list[N] = []
    nodes = extend(vec[i64](), indexes_of_any(file, kind))
    for grafted in range(tree.count, tree.total()):
        nodes = append(nodes, grafted)
    for node in nodes:
        if wanted[tree.kind(node)]:
            place = file.model.context(node) & (contexts.ANNOTATION | contexts.LITERAL)
            if place == contexts.ANNOTATION:
                for view in file.viewer.views_at(node):
                    if isinstance(view, kind):
                        found.append(view)
    return found


def trailing_blanks(file: File) -> list[Span]:
    """The spaces and tabs at the end of each line that has any."""
    source, size = file.source, file.tree.tokens.size
    found: list[Span] = []
    line: i64 = 0
    while line < size:
        end = start = find_byte(source, LF, line, size)
        while start > line and (source[start - 1] == SPACE or source[start - 1] == TAB):
            start -= 1
        if start < end:
            found.append(Span(start, end))
        line = end + 1
    return found


def starting_with(file: File, parent: type[N], classes: tuple[type, ...]) -> list[N]:
    """Each `parent` whose first child may be of one of these classes."""
    tree = file.tree
    wanted = kinds_of(classes)
    found: list[Node] = []
    for node in indexes_of_any(file, parent):
        if tree.last_child(node) != NONE:
            if wanted[tree.kind(tree.without_parentheses(tree.first_child(node)))]:
                found.append(file.node(node))
    return [each for each in found if isinstance(each, parent)]


def with_neighbours(file: File, parent: type[N], neighbour: type) -> list[N]:
    """Each `parent` with two children in a row that may be of this class."""
    tree = file.tree
    wanted = kinds_of(neighbour)
    found: list[Node] = []
    for node in indexes_of_any(file, parent):
        run: i64 = 0
        child = tree.last_child(node)
        while child != NONE and run < 2:
            run = run + 1 if wanted[tree.kind(tree.without_parentheses(child))] else 0
            child = tree.child_before(node, child)
        if run == 2:
            found.append(file.node(node))
    return [each for each in found if isinstance(each, parent)]


def with_repeats(file: File, parent: type[N]) -> list[N]:
    """Each `parent` with one name or call twice among its children or their items."""
    tree = file.tree
    found: list[Node] = []
    items: list[int] = []
    for node in indexes_of_any(file, parent):
        items.clear()
        add_items(tree, node, items)
        if len(items) == 2:  # as a rule, their lengths tell them apart
            size = tree.end(items[0]) - tree.start(items[0])
            if size != tree.end(items[1]) - tree.start(items[1]):
                continue
        if len(items) > 1 and len({tree.text_of(each) for each in items}) < len(items):
            found.append(file.node(node))
    return [each for each in found if isinstance(each, parent)]


def add_items(tree: Tree, node: i64, items: list[int]) -> None:
    child = tree.last_child(node)
    while child != NONE:
        kind = tree.kind(child)
        if nk.is_name(kind) or kind == nk.CALL:
            items.append(child)
        elif kind in (nk.PARENTHESES, nk.TUPLE, nk.LIST, nk.STARRED):
            add_items(tree, child, items)
        child = tree.child_before(node, child)


def ending_in_constant_return(file: File) -> list[Function]:
    """The functions whose last statement returns nothing, None, True or False."""
    tree = file.tree
    found: list[Function] = []
    for node in file.indexes_of(nk.FUNCTION):
        last = tree.last_child(tree.last_child(node))
        if tree.kind(last) == nk.RETURN:
            value = tree.last_child(last)
            if (
                value == NONE
                or tree.kind(tree.without_parentheses(value)) == nk.CONSTANT
            ):
                found.append(Function(file.viewer, node))
    return found


def guarded_assignments(file: File) -> list[Node]:
    """Each `if` with one branch, which tests a comparison and is one assignment."""
    tree = file.tree
    found: list[Node] = []
    for node in file.indexes_of(nk.IF):
        block = tree.last_child(node)
        last = tree.last_child(block)
        if tree.kind(last) == nk.ASSIGNMENT and tree.child_before(block, last) == NONE:
            test = tree.child_before(node, block)
            if tree.child_before(node, test) == NONE:
                if tree.kind(tree.without_parentheses(test)) == nk.COMPARISON:
                    found.append(file.node(node))
    return found


def waiting_outside_async(file: File) -> list[Node]:
    """Each `await`, `async for` and `async with` whose scope is no `async def`."""
    tree, tokens = file.tree, file.tree.tokens
    found: list[Node] = []
    for kind in [nk.AWAIT, nk.FOR, nk.FOR_CLAUSE, nk.WITH]:
        for node in file.indexes_of(kind):
            if kind == nk.AWAIT or tokens.kind(tree.first(node)) == tk.ASYNC:
                owner = file.model.scope(node).node
                is_function = tree.kind(owner) == nk.FUNCTION
                if not is_function or tokens.kind(tree.first(owner)) != tk.ASYNC:
                    found.append(file.node(node))
    return found


def aliases_with(file: File, word: bytes) -> list[Node]:
    """The names in imports that have this word in them: `as`, or a part of a name."""
    tree, tokens = file.tree, file.tree.tokens
    found: list[Node] = []
    for node in file.indexes_of(nk.ALIAS):
        for token in range(tree.first(node), tree.last(node) + 1):
            is_as_long = tokens.end(token) - tokens.start(token) == len(word)
            if is_as_long and tokens.text_of(token) == word:
                found.append(file.node(node))
                break
    return found


def decorators_named(file: File, names: frozenset[str]) -> list[Node]:
    """Those whose dotted name or last word is one of these, called or not."""
    tree, model = file.tree, file.model
    found: list[Node] = []
    for node in file.indexes_of(nk.DECORATOR):
        name = tree.without_parentheses(tree.last_child(node))
        if tree.kind(name) == nk.CALL:
            name = tree.first_child(name)
        if tree.kind(name) == nk.NAME or tree.kind(name) == nk.ATTRIBUTE:
            if model.name_at(tree.last(name)) in names or model.resolve(name) in names:
                found.append(file.node(node))
    return found


def rebinding(file: File, first: i64, by: i64) -> list[Binding]:
    """The bindings of kinds `by` that replace or hide one of kinds `first`, even with
    others between.
    """
    heirs: set[int] = set()
    found: list[Binding] = []
    for binding in file.model.bindings:
        earlier = binding.previous or binding.outer
        if earlier is not None and (earlier.kind & first or earlier.number in heirs):
            heirs.add(binding.number)
            if binding.kind & by:
                found.append(binding)
    return found


def empty_comments(file: File) -> list[Span]:
    tokens, source = file.tree.tokens, file.source
    found: list[Span] = []
    for comment in range(tokens.comment_start.count):
        start = tokens.comment_start.values[comment]
        end = tokens.comment_end.values[comment]
        at = start + 1
        while at < end and source[at] <= SPACE:
            at += 1
        if at == end:
            found.append(Span(start, end))
    return found


def ending_in_only(file: File, outer: type[N], inner: type) -> list[N]:
    """Each `outer` whose last block has one statement, an `inner`."""
    tree = file.tree
    inner_kinds = kinds_of(inner)
    found: list[Node] = []
    for node in indexes_of_any(file, outer):
        block, last = node - 1, node - 2
        if inner_kinds[tree.kind(last)] and tree.child_before(block, last) == NONE:
            found.append(file.node(node))
    return [each for each in found if isinstance(each, outer)]


def ifs_with_like_branches(file: File) -> list[If]:
    """Those in which an `elif` has the same block as the branch before it."""
    tree = file.tree
    found: list[If] = []
    for node in file.indexes_of(nk.IF):
        children = tree.children(node)
        for index in range(3, len(children), 2):
            earlier, block = children[index - 2], children[index]
            size = block - tree.subtree_start(block)
            if size == earlier - tree.subtree_start(earlier):
                if is_same(file.node(earlier), file.node(block)):
                    found.append(If(file.viewer, node))
                    break
    return found


def shebangs(file: File) -> list[Span]:
    """Each comment that starts with `#!`, wherever it stands."""
    tokens = file.tree.tokens
    found: list[Span] = []
    for comment in range(tokens.comment_start.count):
        start = tokens.comment_start.values[comment]
        if tokens.text[start + 1] == ord("!"):
            found.append(Span(start, tokens.comment_end.values[comment]))
    return found


def reads_of_words(file: File, words: frozenset[str]) -> list[Node]:
    """Of these names, bound or not, and of imports of them under another name."""
    model = file.model
    found = [node for name, node in model.unresolved if name in words]
    for binding in model.bindings:
        if binding.is_read and (binding.name in words or binding.word in words):
            found += model.reads_of(binding)
    return [file.node(node) for node in sorted(set(found))] if found else []


def class_fields(
    file: File, values: tuple[type, ...], calls: frozenset[str]
) -> list[Node]:
    """Assignments in a class's own scope, of one of these values or of such a call."""
    tree, model = file.tree, file.model
    wanted = kinds_of(values)
    found: list[Node] = []
    for kind in (nk.ASSIGNMENT, nk.ANNOTATED_ASSIGNMENT):
        for node in file.indexes_of(kind):
            if model.scope(node).kind == scopes.CLASS:
                value = tree.without_parentheses(node - 1)
                if wanted[tree.kind(value)] or (
                    tree.kind(value) == nk.CALL
                    and model.resolve(tree.first_child(value)) in calls
                ):
                    found.append(file.node(node))
    return found


def ifs_returning_booleans(file: File) -> list[If]:
    """Each `if` with a block that ends by returning True or False."""
    tree = file.tree
    found: list[If] = []
    for node in file.indexes_of(nk.IF):
        child = node - 1
        while child != NONE:
            if tree.kind(child) == nk.BLOCK and tree.kind(child - 1) == nk.RETURN:
                value = tree.without_parentheses(child - 2)
                if tree.kind(value) == nk.CONSTANT and tree.text_of(value) != b"None":
                    found.append(If(file.viewer, node))
                    break
            child = tree.child_before(node, child)
    return found


def doubtful_none_defaults(file: File) -> list[Node]:
    """Annotated parameters that default to None, less those of type `… | None`."""
    tree = file.tree
    found: list[Node] = []
    for node in file.indexes_of(nk.PARAMETER):
        default = tree.last_child(node)
        if default != NONE and tree.kind(default) == nk.CONSTANT:
            annotation = tree.child_before(node, default)
            if annotation != NONE and tree.text_of(default) == b"None":
                if tree.tokens.text_of(tree.last(annotation)) != b"None":
                    found.append(file.node(node))
    return found


def loops_indexing_their_iterable(file: File) -> list[For]:
    """Each `for` in which the name that its iterable starts with is subscripted."""
    tree, model = file.tree, file.model
    found: list[For] = []
    for loop in file.indexes_of(nk.FOR):
        iterable = tree.next_sibling(tree.first_child(loop))
        binding = model.binding(tree.subtree_start(iterable))
        for node in range(iterable + 1, loop if binding is not None else 0):
            if (
                tree.kind(node) == nk.SUBSCRIPT
                and model.binding(tree.first_child(node)) is binding
            ):
                found.append(cast(For, file.node(loop)))
                break
    return found


def telling_unions(file: File) -> list[Node]:
    """The unions of types, quoted or not, inner ones first.

    The commonest are left out, since nothing can be wrong with them: `Plain | None` and
    `Optional[Plain]`.
    """
    tree, model = file.tree, file.model
    found: list[Node] = []
    for node in range(tree.total()):
        kind = tree.kind(node)
        if kind == nk.SUBSCRIPT and model.context(node - 1) & contexts.TYPE:
            form = union_form(file, node)
            if form == "Union" or (len(form) and not is_plain_type(file, node - 1)):
                found.append(file.node(node))
        elif kind == nk.BIT_OR:
            members = tree.children(node)
            ends_in_none = len(members) == 2 and tree.kind(node - 1) == nk.CONSTANT
            if ends_in_none and is_plain_type(file, members[0]):
                continue
            for inner in members:  # outside a type, `Literal[1] | …` is one too
                if tree.kind(inner) == nk.SUBSCRIPT:
                    inner -= 1
                if model.context(inner) & contexts.TYPE:
                    found.append(file.node(node))
                    break
    return found


def union_form(file: File, subscript: i64) -> str:
    """`Union` or `Optional`, if the name before the bracket ends so."""
    word = file.model.resolve(file.tree.first_child(subscript)).rpartition(".")[2]
    return word if word in ("Union", "Optional") else ""


def is_plain_type(file: File, node: i64) -> bool:
    kind = file.tree.kind(node)
    if kind == nk.SUBSCRIPT:
        return not len(union_form(file, node))
    return kind == nk.NAME or kind == nk.ATTRIBUTE


def bindings_starting(file: File, kinds: i64, prefix: str) -> list[Binding]:
    return [
        binding
        for binding in file.model.bindings
        if binding.kind & kinds and binding.name.startswith(prefix)
    ]


def guarded_imports(file: File, skipped: i64) -> list[Binding]:
    """Those under `if TYPE_CHECKING:` with a read in none of these `contexts`."""
    model = file.model
    found: list[Binding] = []
    for binding in model.bindings_of(bk.ANY_IMPORT):
        if model.context(binding.node) & contexts.TYPE_CHECKING:
            for read in model.reads_of(binding):
                if not model.context(read) & skipped:
                    found.append(binding)
                    break
    return found


def with_annotated_receiver(file: File) -> list[Function]:
    """The methods whose first parameter has an annotation, or else a default."""
    tree = file.tree
    found: list[Function] = []
    for node in file.indexes_of(nk.FUNCTION):
        if file.model.scope(node).kind == scopes.CLASS:
            for child in tree.children(node):
                if tree.kind(child) == nk.PARAMETER:
                    if tree.last_child(child) != NONE:
                        found.append(cast(Function, file.node(node)))
                    break
    return found
