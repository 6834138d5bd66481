"""The search index, in three parts that a page loads in turn and uses as they come.

The first has the names and the search library, the second each name's definition, and
the third the places of each word. They are scripts rather than JSON so that they also
load from a folder on disk.
"""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from operator import sub
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from glossary_demos._entry.names import fold
from glossary_demos.sphinxext import _compat
from glossary_demos.sphinxext.config import THEME, is_site
from glossary_demos.sphinxext.domain.catalogue import Index, catalogue
from glossary_demos.sphinxext.export.derived import is_current
from glossary_demos.sphinxext.export.manifest import write
from glossary_demos.sphinxext.html.assets import HERE
from glossary_demos.sphinxext.html.templating import Links

_PROSE = (nodes.paragraph, nodes.title, nodes.term, addnodes.desc_signature)
_LIBRARY = HERE / "static" / "vendor" / "minisearch" / "index.js"
_COMMENTS = re.compile(r"^ */\*\*.*?\*/\n|^//# [^\n]*", re.DOTALL | re.MULTILINE)
_fold = cache(fold)


def _words(text: str) -> list[str]:
    return sorted({_fold(word) for word in set(re.findall(r"[^\W_]{2,}", text))})


def _collect_words(app: Sphinx, doctree: nodes.document) -> None:
    text = " ".join(
        child.astext()
        for block in doctree.findall(lambda node: isinstance(node, _PROSE))
        for child in block.children
        if not isinstance(child, nodes.math)
    )
    catalogue(app.env).current.words = " ".join(_words(text))


def _replace_sphinx_search(app: Sphinx) -> None:
    if app.builder.format == "html" and app.config.html_theme == THEME:
        _compat.skip_search_index(app.builder)


def _records(index: Index, links: Links) -> Iterator[tuple[list[Any], list[str]]]:
    """Each term, then each other page: names, field, URL and summary, and words."""
    for page in index.documents.values():
        for term in page.terms:
            prose = re.sub(r"\$.*?\$", " ", term.text)
            words = _words(prose) if term.anchor else page.words.split()
            yield [term.names, term.field, links.term(term), term.html], words
    for page in index.documents.values():
        if not page.entry:
            outline = " · ".join(html for _, html in page.headings[:6])
            url = links.page(page.docname)
            yield [[page.title], "", url, outline], page.words.split()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _write_index(app: Sphinx, crash: Exception | None) -> None:
    if crash or not is_site(app.builder):
        return
    index = catalogue(app.env).index
    files = [f"search-{part}.js" for part in ("index", "summaries", "places")]
    prose = [(p.words, not p.entry and p.headings) for p in index.documents.values()]
    if is_current(app, files, index.wording, prose):
        return
    records: list[Any] = []
    summaries, places = [], defaultdict(list)
    found = _records(index, Links(app.builder, ""))
    for number, ([*record, summary], words) in enumerate(found):
        for word in words:
            places[word].append(number)
        records.append(record)
        summaries.append(summary)
    # The gaps between a word's places compress better than the places do.
    gaps = [(word, [*map(sub, at, [0, *at])]) for word, at in sorted(places.items())]
    listed, library = _json(records), _COMMENTS.sub("", _LIBRARY.read_text("utf-8"))
    # Parts refer to records by number, so those of different editions must not mix.
    start = f'document.currentScript.content={{edition:"{zlib.crc32(listed.encode())}"'
    # Given a `module`, the library leaves alone the page's globals and its RequireJS.
    script = (
        "/*! MiniSearch: see _static/vendor/minisearch/LICENSE.txt */\n"
        f"{{const module={{}},exports={{}};\n{library}\n"
        f"{start},MiniSearch:module.exports,records:{listed}}};}}\n"
    )
    write(app, "search-index.js", script)
    write(app, "search-summaries.js", f"{start},summaries:{_json(summaries)}}};\n")
    write(app, "search-places.js", f"{start},places:{_json(gaps)}}};\n")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _replace_sphinx_search)
    app.connect("doctree-read", _collect_words)
    app.connect("build-finished", _write_index)
