"""The extension's options, and the Sphinx defaults that suit a dictionary."""

import os
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.util import logging

from glossary_demos._entry.limits import CELL_SECONDS
from glossary_demos.sphinxext import _compat

_logger = logging.getLogger(__name__)

THEME = "glossary"
RENDERER = "mathml"
MANIFEST = ".glossary-manifest.json"
ENTRY_SUFFIXES = (".md", ".ipynb")
SITE_BUILDERS = ("html", "dirhtml")


def is_site(builder: Builder) -> bool:
    """Does this builder make the website, with its downloads and listings?"""
    return builder.name in SITE_BUILDERS


def page_path(builder: Builder, docname: str) -> str:
    """Where the site has a page's file."""
    assert isinstance(builder, StandaloneHTMLBuilder)
    path = os.fspath(builder.get_output_path(docname))
    return path[len(os.fspath(builder.outdir)) + 1 :].replace(os.sep, "/")


def entry_names(app: Sphinx) -> Iterator[str]:
    """The entries' docnames, in no order, as known before any page is read."""
    paths = (p for p in app.srcdir.glob("terms/**/*") if p.suffix in ENTRY_SUFFIXES)
    own = (p.relative_to(app.srcdir).with_suffix("").as_posix() for p in paths)
    names = chain(own, app.config.glossary_borrowed)
    return (name for name in names if is_entry(name) and "/." not in name)


def is_entry(docname: str) -> bool:
    """Is this a page in `terms/`, other than a table of contents?"""
    return docname.startswith("terms/") and not docname.endswith("/index")


def cache_folder(app: Sphinx) -> Path:
    """Where runs are kept. They name private files, so never inside the output."""
    return _cache_folder(app.doctreedir, app.outdir)


@cache
def _cache_folder(doctrees: Path, site: Path) -> Path:
    if doctrees.is_relative_to(site):
        return Path(site.parent, ".glossary-cache")
    return Path(doctrees, ".glossary")  # hidden, and so never taken for a source


def stored_file(app: Sphinx, path: str = "") -> Path:
    """The file behind a value of `Entry.downloads`."""
    return cache_folder(app) / "files" / path


def is_drawn(app: Sphinx, image: str) -> bool:
    """Is this key of `env.images` a figure that a cell drew?"""
    path = os.path.normpath(f"{app.srcdir}/{image}")
    return path.startswith(f"{stored_file(app)}{os.sep}")


def notices(config: Config) -> list[str]:
    """Sphinx's `copyright` is one notice, or a list of them."""
    given = config.copyright
    return [*filter(None, [given] if isinstance(given, str) else given or ())]


def rights(config: Config) -> str:
    return ", ".join(f"© {notice}" for notice in notices(config))


def set_defaults(config: Config, **defaults: object) -> None:
    """Change each setting that the author has not made."""
    for name, value in defaults.items():
        untouched = config[name] == config.values[name].default
        if untouched and not _compat.is_set(config, name):
            config[name] = value


def setup(app: Sphinx) -> None:
    app.add_config_value("glossary_topics", [], "html", [list, tuple])
    app.add_config_value("glossary_timeout", CELL_SECONDS, "env", [int])
    app.add_config_value("glossary_workers", 0, "", [int])
    app.add_config_value("glossary_book", "", "html", [str])
    app.add_config_value("glossary_install", "", "html", [str])
    app.connect("config-inited", _configure, priority=400)
    app.connect("config-inited", _find_root, priority=440)


def _configure(app: Sphinx, config: Config) -> None:
    for name, least in ("glossary_timeout", 1), ("glossary_workers", 0):
        if not isinstance(config[name], int) or config[name] < least:
            raise SystemExit(f"conf.py: {name} must be a whole number from {least} up")
    set_defaults(
        config,
        project="Dictionary",
        html_theme=THEME,
        html_baseurl=os.environ.get("READTHEDOCS_CANONICAL_URL", ""),
        html_copy_source=False,
    )
    book = config.glossary_book
    if "://" not in book and not Path(app.confdir, book).is_file():
        if book:
            _logger.info("no link to the book: %s is not typeset yet", book)
        config.glossary_book = ""
    config.myst_enable_extensions = sorted(
        {*config.myst_enable_extensions, "colon_fence", "dollarmath"}
    )

    # The notebooks that a build writes must not be the next build's sources.
    built = [app.outdir, app.doctreedir, app.outdir.parent / "jupyter_execute"]
    for pattern in f"*/{MANIFEST}", f"*/*/{MANIFEST}":
        built += [manifest.parent for manifest in app.srcdir.glob(pattern)]
    inside = {p.relative_to(app.srcdir) for p in built if app.srcdir in p.parents}
    ignored = [".*", "**/.*", "_build", *(path.as_posix() for path in sorted(inside))]
    config.exclude_patterns = [*config.exclude_patterns, *ignored]


def _find_root(app: Sphinx, config: Config) -> None:
    """A site with no home page gets one, but Sphinx still needs a root."""
    if not any(app.srcdir.glob(f"{config.root_doc}.*")):
        if not (entries := sorted(entry_names(app))):
            folder = app.srcdir / "terms"
            raise SystemExit(f"nothing to build: put an entry in {folder}")
        config.root_doc = entries[0]
