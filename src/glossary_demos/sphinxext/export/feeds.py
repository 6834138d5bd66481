"""The dictionary for programs: `terms.json`, `llms.txt` and `sitemap.xml`."""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from glossary_demos._execution.dependencies import edits
from glossary_demos.sphinxext.config import is_entry, is_site
from glossary_demos.sphinxext.domain.catalogue import Entry, Index, Term, catalogue
from glossary_demos.sphinxext.export.derived import is_current
from glossary_demos.sphinxext.export.manifest import is_foreign, write
from glossary_demos.sphinxext.html.listings import listing_titles
from glossary_demos.sphinxext.html.templating import Links, render


def _record(term: Term, entry: Entry, index: Index, links: Links) -> dict[str, Any]:
    related = filter(None, map(index.find, entry.see_also))
    homes = (index.documents[other.docname].entry for other in related)
    files = [*map(entry.path, entry.downloads), *entry.published.values()]
    return {
        "key": entry.key,
        "name": term.name,
        "field": term.field,
        "synonyms": entry.synonyms,
        "abstract": term.text,
        "description": entry.description,
        "topic": entry.topic,
        "see_also": list(dict.fromkeys(home.key for home in homes if home)),
        "url": links.term(term),
        "markdown": links.markdown(term.docname),
        "pdf": links.book(),
        "demo": links.file(entry.script) if entry.has_programs else "",
        "notebook": links.file(entry.notebook) if entry.has_programs else "",
        "downloads": [links.file(path) for path in files if not path.endswith(".js")],
        "checks": [
            {
                "claim": c.claim,
                "passed": c.passed,
                "evidence": c.evidence,
                "sample": c.sample,
            }
            for c in entry.checks
        ],
        "defines": [
            _item(other, links) for other in index.documents[term.docname].terms[1:]
        ],
    }


def _item(term: Term, links: Links) -> dict[str, Any]:
    """An item of a `{glossary}`."""
    return {
        "name": term.name,
        "field": term.field,
        "synonyms": term.names[1:],
        "abstract": term.text,
        "url": links.term(term),
    }


def _write_feeds(app: Sphinx, crash: Exception | None) -> None:
    if crash or not is_site(app.builder):
        return
    index, links = catalogue(app.env).index, Links(app.builder, "", absolute=True)
    others = [term for term in index.terms if not is_entry(term.docname)]
    pages = sorted({*index.documents, *listing_titles(app)} - {"search"})
    extras = [Path(app.confdir, extra) for extra in app.config.html_extra_path]
    # A sitemap's standard wants absolute addresses. A file of the author's own wins.
    mapped = app.config.html_baseurl and "sphinx_sitemap" not in app.extensions
    failed = [entry.failed for _, entry in index.entries]
    for name in ["llms.txt", "sitemap.xml"] if mapped else ["llms.txt"]:
        theirs = any(e.name == name or (e / name).exists() for e in extras)
        if theirs or is_foreign(app, name):
            continue
        if not is_current(app, [name], index.wording, failed):
            values = {"links": links, "pages": pages, "others": others}
            write(app, name, render(app.builder, "", name, **values))
    if not is_current(app, ["terms.json"], sorted(app.env.all_docs.items())):
        published = (pair for pair in index.entries if not pair[1].failed)
        whole = {
            "terms": [_record(term, entry, index, links) for term, entry in published],
            "glossary": [_item(term, links) for term in others],
        }
        write(app, "terms.json", json.dumps(whole, ensure_ascii=False) + "\n")
    book = Path(app.confdir, app.config.glossary_book)
    if book.is_file() and not is_current(app, [book.name], edits([book])):
        write(app, book.name, book.read_bytes())


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _write_feeds)
