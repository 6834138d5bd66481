"""Refuses what Sphinx would leave out without a word: pages, and files in raw HTML."""

import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.matching import get_matching_files

from glossary_demos._entry.limits import MAX_CHARACTERS
from glossary_demos.sphinxext.config import is_entry, is_site
from glossary_demos.sphinxext.read.failures import fail, line_of

_PAGE = re.compile(
    r"\.([mqr]?md|markdown|mdown|mdx|mkdn?|myst|ipynb|rst)(\.txt)?$", re.I
)


def _refuse_unread_pages(app: Sphinx, env: BuildEnvironment) -> None:
    used = {path for paths in env.dependencies.values() for path in paths}
    read = {(app.srcdir / path).resolve() for path in used}
    ignored, suffixes = app.config.exclude_patterns, tuple(app.config.source_suffix)
    for name in get_matching_files(app.srcdir, ["terms/**"], ignored):
        if name.endswith(suffixes):
            continue
        path = Path(app.srcdir, name)
        if path.resolve() in read:
            continue
        is_text = path.suffix in ("", ".txt") and path.stat().st_size <= MAX_CHARACTERS
        if _PAGE.search(name) or (is_text and b"{code-cell}" in path.read_bytes()):
            advice = "end its name with '.md', or list it in exclude_patterns"
            fail(None, None, f"{path}:1: this page would not be read; {advice}")


class _Addresses(HTMLParser):
    """The relative addresses in some HTML."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[str] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name in ("src", "href", "poster", "data", "srcset") and value:
                if re.match(r"\s*(\w[\w+.-]*:|//|#)", value):
                    continue
                sizes = [part.split()[0] for part in value.split(",") if part.strip()]
                self.found += sizes if name == "srcset" else [value]


class _RawFiles:
    """Sphinx copies the files that Markdown names, but does not look inside HTML."""

    def __init__(self) -> None:
        self.wanted: list[tuple[str, int | None, str]] = []

    def collect(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        if is_site(app.builder) and is_entry(docname):
            for raw in doctree.findall(nodes.raw):
                if "html" in raw.get("format", "") and "=" in raw.astext():
                    found = _Addresses(raw.astext()).found
                    self.wanted += [(docname, line_of(raw), url) for url in found]

    def verify(self, app: Sphinx, crash: Exception | None) -> None:
        wanted, self.wanted = self.wanted, []
        for docname, line, url in [] if crash else wanted:
            page = app.builder.get_target_uri(docname)
            path = unquote(urlsplit(url).path)
            folder = "" if path.startswith("/") else unquote(page.rpartition("/")[0])
            target = Path(app.outdir, folder, path.lstrip("/")).resolve()
            if not (target.is_relative_to(app.outdir.resolve()) and target.exists()):
                advice = f"write ![description]({url}) or [text]({url}), which copy it"
                fail(
                    docname, line, f"the HTML names {url!r}, not on the site; {advice}"
                )


def setup(app: Sphinx) -> None:
    raw = _RawFiles()
    app.connect("env-updated", _refuse_unread_pages)
    app.connect("doctree-resolved", raw.collect, priority=100)
    app.connect("build-finished", raw.verify, priority=850)
