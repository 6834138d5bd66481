"""What a reader would need besides an entry's code: files, and libraries."""

import ast
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from glossary_demos._entry.imports import imported
from glossary_demos._execution.dependencies import PACKAGE

# Where libraries find fonts, time zones and their own settings.
_SYSTEM = ("/dev", "/etc", "/lib", "/proc", "/sys", "/usr", "/Library", "/System")
_OWN = {"numpy": "numpy", "matplotlib": "matplotlib", "mpl_toolkits": "matplotlib"}
_distributions = cache(metadata.packages_distributions)  # slow, and seldom needed
_version = cache(metadata.version)


def inputs(nodes: list[ast.AST], used: dict[str, Any], folder: Path) -> list[str]:
    """The files that a run opened or its code names, and the folders that it listed."""
    opened = {path for path, digest in used["files"].items() if digest}
    named = set(_named(nodes, folder)) - set(used["changed"])
    paths, ours = (*opened, *named, *used["listed"]), f"{PACKAGE}{os.sep}"
    found = {
        Path(p).resolve() for p in paths if not p.startswith(ours) or os.pardir in p
    }
    project = folder.resolve().parent
    return sorted(
        str(path)
        for path in found
        if not path.is_relative_to(PACKAGE) and not _is_system(path, project)
    )


def _named(nodes: list[ast.AST], folder: Path) -> Iterator[str]:
    """Whatever reads a file, the code most often spells its name."""
    for text in filter(None, map(_spelt, nodes)):
        with suppress(OSError, ValueError):
            path = (folder / text).absolute()
            if path.is_file() or (
                re.search(r"\w/|/\w", text)
                and path.is_dir()
                and path.resolve().is_relative_to(folder.resolve().parent)
            ):
                yield str(path)


def _spelt(node: ast.AST) -> str:
    """A string, or a path that is put together from strings alone."""
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.BinOp(op=ast.Add() | ast.Div()):
            parts = [_spelt(node.left), _spelt(node.right)]
            between = "/" if isinstance(node.op, ast.Div) else ""
            return between.join(parts) if all(parts) else ""
        case ast.Call(func=ast.Name(id="Path") | ast.Attribute(attr="Path" | "join")):
            parts = [*map(_spelt, node.args)]
            return "/".join(parts) if all(parts) else ""
    return ""


def _is_system(path: Path, project: Path) -> bool:
    prefixes = {sys.prefix, sys.base_prefix}
    folders = [
        Path(f).resolve() for f in (*prefixes, *_SYSTEM, os.getenv("WINDIR", "/etc"))
    ]
    if path.is_relative_to(project):  # which may itself be under /usr, or hold a venv
        return any(path.is_relative_to(f) and project in f.parents for f in folders)
    home = Path.home()
    settings = home in path.parents and path.relative_to(home).parts[0].startswith(".")
    return settings or any(map(path.is_relative_to, folders))


def _defined(nodes: list[ast.AST]) -> set[str]:
    return {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.alias)}


def libraries(
    nodes: list[ast.AST], used: dict[str, Any], draws: bool
) -> dict[str, str]:
    """The version of each distribution that the code imports or relies on."""
    ours = {PACKAGE.name, *(name.partition(".")[0] for name in used["modules"])}
    names = imported(nodes) - ours - sys.stdlib_module_names
    found = {"numpy", *["matplotlib"] * draws, *(_OWN[n] for n in names & _OWN.keys())}
    uses = {type(n.ctx) for n in nodes if isinstance(n, ast.Name) and n.id == "display"}
    if (
        uses == {ast.Load}
        and "IPython" not in names
        and "display" not in _defined(nodes)
    ):
        found.add("ipython")  # which gives every notebook that function
    if others := names - _OWN.keys():
        found |= {d for name in others for d in _distributions().get(name, [])}
        # Installing a library leaves out its optional parts, such as pandas' pyarrow.
        extras = {
            re.split(r"[^\w.-]", need)[0].lower()
            for name in found
            for need in metadata.requires(name) or []
            if "extra ==" in need
        }
        loaded = {
            d for name in used["libraries"] for d in _distributions().get(name, [])
        }
        found |= {name for name in loaded if name.lower() in extras}
    return {name: _version(name) for name in sorted(found)}
