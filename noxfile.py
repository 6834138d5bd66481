"""The project's commands. `nox --list` describes them."""

import os
import re
import shutil
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.sessions = ["lint", "tests", "docs"]
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.reuse_venv = "yes"

LOCK = "constraints.txt"
PROJECT = nox.project.load_toml("pyproject.toml")
RUNTIME = ["python", "-m", "glossary_demos.runtime"]
WORKERS = os.cpu_count() + 1  # some tests wait
PARALLEL = ["-n", str(WORKERS), "--dist", "loadfile", "--no-loadscope-reorder"]
DEPLOYED = re.search(r'python: "(.*)"', Path(".readthedocs.yaml").read_text())[1]
SITE = ["-W", "-b", "html", "-d", "docs/_build/doctrees", "docs", "docs/_build/html"]


def install(session, *groups, editable=True):
    """Install the checkout and these dependency groups, at the locked versions."""
    tools = nox.project.dependency_groups(PROJECT, *groups)
    compiled = {"UV_COMPILE_BYTECODE": "1"}  # as pip does; imports are slow without
    session.install("-c", LOCK, "-e", ".[docs]", *tools, env=compiled)
    if not editable:
        uv = session.venv_backend == "uv"  # which would reuse an earlier build
        again = ["--reinstall-package=glossary-demos"] if uv else ["--force-reinstall"]
        session.install("--no-deps", *again, ".", env=compiled)


@nox.session
def docs(session):
    """Build the site into docs/_build/html. A failed check fails the build."""
    install(session)
    session.run(*RUNTIME)
    session.run("sphinx-build", *SITE, *session.posargs)


@nox.session
def book(session):
    """Typeset docs/_build/latex/dictionary.pdf, and test it. Needs TeX."""
    install(session, "tests")
    session.run(
        "sphinx-build", "-M", "latexpdf", "docs", "docs/_build", "-qW", silent=True
    )
    session.run("pytest", *PARALLEL, "tests/book", *session.posargs)


@nox.session
def serve(session):
    """Serve the site, and rebuild it when a page or the package changes."""
    install(session, "serve")
    session.run(*RUNTIME)
    session.run("sphinx-autobuild", "--watch", "src", *SITE, *session.posargs)


@nox.session
def entry(session):
    """Run entries without building the site: nox -s entry -- logloss"""
    install(session)
    session.run("python", "-m", "tools.entry", *session.posargs)


@nox.session
def tests(session):
    """Run every test that needs no browser, TeX or PyTorch, on the installed wheel."""
    install(session, "tests", editable=False)
    session.run("pytest", *PARALLEL, *session.posargs)


@nox.session(venv_backend="venv")
def pytorch(session):
    """Test what the entries say about PyTorch."""
    install(session, "pytest", "pytorch")
    session.run("pytest", "tests/pytorch", *session.posargs)


@nox.session
def browser(session):
    """Test the built site in Chromium, and in WebKit where that is installed."""
    install(session, "browser")
    if not (os.environ.get("CHROMIUM") or shutil.which("chromium")):
        session.run("playwright", "install", "chromium")
    session.run(*RUNTIME, "--require")
    session.run(
        "pytest", "-n", "auto", "--dist", "worksteal", "tests/browser", *session.posargs
    )


@nox.session
def lint(session):
    """Run ruff on all code and cells, mypy and ESLint, and check the RTD file."""
    install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("python", "-m", "tools.lint_cells")
    session.run("mypy")
    session.run("npm", "install", "--silent", external=True)
    session.run("npx", "eslint", external=True)
    schema = ["--builtin-schema", "vendor.readthedocs"]
    session.run("check-jsonschema", *schema, ".readthedocs.yaml")


@nox.session
def audit(session):
    """Rerun the checks on other seeds, and against mutants of the numerics."""
    install(session, "tests", "audit")
    session.run("python", "-m", "tools.audit", *session.posargs)


@nox.session
def bench(session):
    """Time the build against stock myst-nb and sphinx-gallery, and a slow phone."""
    install(session, "bench")
    session.run("python", "-m", "tools.bench", *session.posargs)


@nox.session(reuse_venv=False)
def wheel(session):
    """Follow the guides outside the checkout, from a wheel and a git URL. Needs TeX."""
    session.install("build")
    folder = session.create_tmp()
    session.run("python", "-m", "build", "--outdir", folder, silent=True)
    (built,) = Path(folder).glob("*.whl")
    tools = nox.project.dependency_groups(PROJECT, "course")
    for source in built.absolute().as_uri(), f"git+{Path.cwd().as_uri()}":
        session.install("-c", LOCK, f"glossary-demos[docs] @ {source}", *tools)
        session.run("pytest", "tests/installed")


@nox.session(reuse_venv=False, venv_backend="venv", python=DEPLOYED)
def readthedocs(session):
    """Follow .readthedocs.yaml in a clean environment, as Read the Docs would."""
    session.install("-c", LOCK, "pyyaml")
    session.run("python", "tools/readthedocs.py")


@nox.session
def lock(session):
    """Rewrite constraints.txt. Pass --upgrade to move to newer versions."""
    session.install("uv")
    groups = [f"--group={name}" for name in PROJECT["dependency-groups"]]
    groups.remove("--group=pytorch")  # pinned there; what it needs depends on its build
    options = ["--universal", "--python-version=3.11", "--no-header", "--no-annotate"]
    sources = ["pyproject.toml", "--all-extras", *groups]
    session.run(
        "uv", "pip", "compile", "-q", *sources, *options, "-o", LOCK, *session.posargs
    )
