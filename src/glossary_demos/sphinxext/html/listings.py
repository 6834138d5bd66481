"""The pages that list the dictionary: home, map, courses, A–Z, checks, search."""

import platform
from collections.abc import Iterator
from importlib.metadata import version
from itertools import groupby
from typing import Any

from sphinx.application import Sphinx

from glossary_demos._entry.names import fold
from glossary_demos.sphinxext.config import THEME, is_site, page_path
from glossary_demos.sphinxext.domain.catalogue import Index, Term, catalogue
from glossary_demos.sphinxext.domain.courses import courses
from glossary_demos.sphinxext.export.derived import is_current
from glossary_demos.sphinxext.html.home import showcase
from glossary_demos.sphinxext.html.map import trees
from glossary_demos.sphinxext.html.navigation import home
from glossary_demos.sphinxext.html.templating import render
from glossary_demos.sphinxext.translation import _

_VERSIONED = ("glossary-demos", "numpy", "matplotlib", "ipykernel", "myst-nb", "sphinx")


def listing_titles(app: Sphinx) -> dict[str, str]:
    """The generated pages. A source file of the same name takes a page's place."""
    titles = {
        "a-z": _("A–Z index"),
        "checks": _("Every check"),
        "map": _("Map"),
        home(app): app.config.project,
    }
    titles |= {"courses": _("Courses")} if app.config.glossary_courses else {}
    titles |= {"search": _("Search")} if app.config.html_theme == THEME else {}
    return {
        name: title for name, title in titles.items() if name not in app.env.found_docs
    }


def _initial(key: str) -> str:
    return key[:1].upper() if key[:1].isascii() else key[:1]  # a capital β reads as B


def _letters(index: Index) -> dict[str, list[tuple[str, Term]]]:
    names = sorted(
        ((fold(name), name, term) for term in index.terms for name in term.names),
        key=lambda item: (item[0], fold(item[2].field), item[1]),
    )
    letters = groupby(names, lambda item: _initial(item[0]))
    return {letter: [item[1:] for item in group] for letter, group in letters}


def _pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    if not is_site(app.builder):
        return
    index = catalogue(app.env).index
    needs = [entry.prerequisites for _, entry in index.entries]
    inputs = {
        "checks": index.results,
        "map": needs,
        "courses": [needs, index.wording],
        home(app): [index.results, index.wording],
    }
    for name, title in listing_titles(app).items():
        if is_current(app, [page_path(app.builder, name)], inputs.get(name)):
            continue
        values = {
            "letters": _letters(index) if name == "a-z" else {},
            "versions": {"Python": platform.python_version()}
            | {n: version(n) for n in _VERSIONED},
            "trees": trees(index),
            "courses": courses(app),
        }
        own = showcase(app) if name == home(app) else {}
        template = f"page-{name}.html"
        body = render(app.builder, name, template, title=title, **values | own)
        yield name, {"title": title, "body": body}, "page.html"


def setup(app: Sphinx) -> None:
    app.connect("html-collect-pages", _pages)
