"""Imports point one way, and each imported package is declared."""

import ast
import re
import sys
import tomllib
from importlib import metadata

import pytest

from glossary_demos._execution.dependencies import PACKAGE
from tests.project import ROOT
from tools.audit.package import numerics

# For each layer but the numerics, the layers that it may import.
ALLOWED = {
    "_entry": {"_entry"},
    "display": {"display", "_entry"},
    "_execution": {"_execution", "display", "_entry"},
    "runtime": set(),
    "sphinxext": {"sphinxext", "_execution", "_entry", "runtime"},
    "__init__": {"display"},
}
NUMERICS = {module.partition(".")[0] for module in numerics()} | {"validate"}
# Within the extension, which of these parts may use which others.
OUTPUTS = {"html": {"export"}, "export": {"html"}, "latex": set(), "read": set()}
SOURCES = sorted(PACKAGE.rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((prefix + alias.name).split(".") for alias in node.names)


def libraries(path):
    return {name[0] for name in imports(path)} - {
        PACKAGE.name,
        *sys.stdlib_module_names,
    }


@pytest.mark.parametrize("path", SOURCES, ids=lambda p: str(p.relative_to(PACKAGE)))
def test_layers(path):
    layer, *rest = path.relative_to(PACKAGE).with_suffix("").parts
    ours = [name[1:] for name in imports(path) if name[0] == PACKAGE.name]
    assert {name[0] for name in ours} <= (
        NUMERICS if layer in NUMERICS else ALLOWED[layer]
    )
    if layer in NUMERICS:
        assert libraries(path) <= {"numpy"}
    elif layer == "display":
        assert libraries(path) <= {"numpy", "matplotlib", "cycler"}
    elif layer != "sphinxext":
        assert "sphinx" not in libraries(path)
    elif rest[0] in OUTPUTS:
        parts = {name[1] for name in ours if name[0] == layer} - {rest[0], "read"}
        assert parts & OUTPUTS.keys() <= OUTPUTS[rest[0]]


def test_each_imported_package_is_declared():
    def plain(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = project["dependencies"] + project["optional-dependencies"]["docs"]
    providers = metadata.packages_distributions()
    for name in set().union(*map(libraries, SOURCES)):
        assert {*map(plain, providers[name])} & {*map(plain, declared)}, name


def test_the_api_reference_lists_every_module_of_the_numerics():
    reference = (ROOT / "docs" / "api.md").read_text("utf-8")
    for module in numerics():
        assert f"automodule:: glossary_demos.{module}\n" in reference
