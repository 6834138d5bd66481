"""What a run depends on, and whether all of that can be known.

Python announces each file that it opens, but not what a C library or another process
reads, nor a look at whether a file exists. So a run is reused only if its code stays
within modules that reach files in no other way than by opening them.
"""

import ast
import os
import sys
from collections.abc import Iterable, Mapping
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from stat import S_ISREG

from glossary_demos._entry.imports import imported

PACKAGE = Path(__file__).resolve().parents[1]
_TRANSPARENT = {
    *(PACKAGE.name, "numpy", "matplotlib", "mpl_toolkits", "cycler", "__future__"),
    *("abc", "bisect", "cmath", "collections", "copy", "csv", "dataclasses", "decimal"),
    *("enum", "fractions", "functools", "heapq", "io", "itertools", "json", "math"),
    *("numbers", "operator", "pprint", "random", "re", "statistics", "string"),
    *("struct", "textwrap", "tomllib", "typing", "unicodedata", "warnings"),
}
# Ways out of those modules.
_OPAQUE = {"__import__", "__builtins__", "eval", "exec", "get_ipython", "os", "sys"}
_OPAQUE |= {"DataSource", "ctypeslib", "f2py"}


def digest(path: str | Path) -> str:
    """A hash of a file's content; empty if there is no such file."""
    try:
        if not S_ISREG(os.stat(path).st_mode):
            return ""
        total = sha256()  # `file_digest` would clear a large buffer for each small file
        with open(path, "rb", buffering=0) as file:
            while part := file.read(2**16):
                total.update(part)
        return total.hexdigest()
    except OSError:
        return ""


def fingerprint(*values: object) -> str:
    """A hash of values whose `repr` says all about them."""
    return sha256(repr(values).encode(errors="surrogatepass")).hexdigest()


def code_digests(*parts: str) -> list[str]:
    """The hash of each file in these subpackages."""
    files = sorted(file for part in parts for file in (PACKAGE / part).rglob("*.*"))
    assert {file.relative_to(PACKAGE).parts[0] for file in files} == set(parts)
    return [digest(file) for file in files if file.suffix != ".pyc"]


def installed_versions() -> list[str]:
    """Python's version, and the name and version of each installed distribution."""
    found = {info.name for folder in sys.path for info in Path(folder).glob("*.*-info")}
    return [sys.version, sys.executable, *sorted(found)]


def library_edits() -> list[tuple[int, int]]:
    """Changes when NumPy or Matplotlib is edited where it is installed."""
    specs = filter(None, map(find_spec, ["numpy", "matplotlib", "mpl_toolkits"]))
    paths: list[str] = []
    for top in (
        path for spec in specs for path in spec.submodule_search_locations or []
    ):
        for folder, below, names in os.walk(top):
            below[:] = set(below) - {"__pycache__", "tests", "mpl-data", "include"}
            paths += (f"{folder}/{name}" for name in names)
    return edits(paths)


def edits(paths: Iterable[str | Path]) -> list[tuple[int, int]]:
    """Changes when one of these files is edited. Quicker than hashing them."""
    return sorted((s.st_mtime_ns, s.st_size) for s in map(os.stat, paths))


def module_nodes(modules: Mapping[str, str]) -> list[ast.AST]:
    """The syntax of the author's own modules, given the file of each."""
    nodes: list[ast.AST] = []
    for path in modules.values():
        try:
            nodes += ast.walk(ast.parse(Path(path).read_bytes()))
        except (OSError, SyntaxError, ValueError):  # compiled, say
            nodes.append(ast.Import([ast.alias(Path(path).name.replace(".", "_"))]))
    return nodes


def doubt(nodes: list[ast.AST], own_modules: Iterable[str]) -> str:
    """Why this code may depend on more than the files that it opened, if it may."""
    own = {name.partition(".")[0] for name in own_modules}
    if others := sorted(imported(nodes) - _TRANSPARENT - own):
        return f"it imports {others[0]}, which can read files unseen"
    for node in nodes:
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in _OPAQUE:
                return f"it uses {name}, which can read files unseen"
            case ast.ExceptHandler() if not _is_arithmetic(node.type):
                return "it catches errors, which may come from a missing file"
    return ""


def _is_arithmetic(caught: ast.expr | None) -> bool:
    kinds = caught.elts if isinstance(caught, ast.Tuple) else [caught]
    harmless = "ValueError", "ZeroDivisionError", "OverflowError", "LinAlgError"
    return all(kind and ast.unparse(kind).endswith(harmless) for kind in kinds)
