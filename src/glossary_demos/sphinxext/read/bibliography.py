"""`{cite}` and the lists of references, from the `.bib` files beside `conf.py`.

A project that lists sphinxcontrib-bibtex among its extensions gets none of this. In
any other, that library reads and words each citation, but is not given the files: it
stops at a fault in any work, and goes through every work again for each page's list.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Set
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxRole

from glossary_demos._execution.dependencies import digest
from glossary_demos.sphinxext.borrow import credit, shelf
from glossary_demos.sphinxext.builders.assembly import book_root
from glossary_demos.sphinxext.domain.catalogue import catalogue
from glossary_demos.sphinxext.nodes import marked
from glossary_demos.sphinxext.read.bibtex import BadWork, Library, Record, library
from glossary_demos.sphinxext.read.failures import fail
from glossary_demos.sphinxext.read.references import Label, describe
from glossary_demos.sphinxext.translation import _

_ROLES = "t", "ts", "ct", "cts", "p", "ps", "alp", "alps"
_ROLES_OF_PARTS = "author", "authors", "year", "yearpar"


@cache
def _style() -> Any:
    from pybtex.style.template import field
    from sphinxcontrib.bibtex.style.referencing import BracketStyle, PersonStyle
    from sphinxcontrib.bibtex.style.referencing.author_year import (
        AuthorYearReferenceStyle,
    )

    class Labelled(PersonStyle):
        def author_or_editor_or_title(self, full: bool) -> Any:
            return field("everyone" if full else "who", raw=True)

    return AuthorYearReferenceStyle(
        bracket_textual=BracketStyle("(", ")", sep2=" and ", last_sep=" and "),
        bracket_parenthetical=BracketStyle("(", ")", sep="; "),
        bracket_year=BracketStyle("(", ")"),
        person=Labelled(),
    )


def _word(citation: nodes.Element, labels: dict[str, Label]) -> None:
    """Fill a citation with its text, in which each work is a link to its key."""
    from pybtex.database import Entry
    from pybtex.richtext import HRef
    from pybtex_docutils import Backend
    from sphinxcontrib.bibtex.style.template import SphinxReferenceInfo

    links = []
    no_builder: Any = None  # only the words are taken
    for key, before, after in citation["works"]:
        info = SphinxReferenceInfo(no_builder, "", "", "", None, before, after)
        data = {"entry": Entry("misc", labels[key]._asdict()), "reference_info": info}
        links.append(HRef(key, str(_style().inner(citation["role"]).format_data(data))))
    citation[:] = _style().outer(citation["role"], links).format().render(Backend())
    for link in citation.findall(nodes.reference):
        link["refid"] = link.attributes.pop("refuri")


def _order(label: Label) -> list[str]:
    """Alphabetical, whatever the case and the accents."""
    parts = (unicodedata.normalize("NFD", part.casefold()) for part in label)
    return [*(re.sub(r"[^\w ]", "", part) for part in parts), label.key]


def _library(env: BuildEnvironment, paths: list[Path]) -> Library:
    known: Any = env.current_document.setdefault("glossary_libraries", {})
    if (key := tuple(paths)) not in known:
        catalogue(env).current.sources |= {str(path): digest(path) for path in paths}
        known[key] = library(tuple((path.name, path.read_bytes()) for path in paths))
    found: Library = known[key]
    return found


def _find(env: BuildEnvironment, key: str) -> Record:
    """A borrowed page cites our works, whatever the author's files call theirs."""
    if credit.is_ours(env, env.docname):
        with suppress(BadWork):
            work = _library(env, [shelf.BIBLIOGRAPHY]).find(key)
            return work._replace(key=f"dictionary:{work.key}")
    return _library(env, sorted(Path(env.srcdir).glob("[!.]*.bib"))).find(key)


class Cite(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        from sphinxcontrib.bibtex.citation_target import parse_citation_targets

        try:
            targets = list(parse_citation_targets(self.text))
        except ValueError:
            forms = "`key`, `one,other` or `{see}key{p. 3}`"
            fail(self.env.docname, self.lineno, f"cite as {forms}, not `{self.text}`")
            return [], []
        works = [(key, *notes) for name, *notes in targets if (key := self.note(name))]
        role = self.name.partition(":")[2] or "t"
        citation = nodes.inline(classes=["cite"], role=role, works=works)
        _word(citation, _works(self.env).pages.get(self.env.docname, {}))
        return [citation], []

    def note(self, key: str) -> str | None:
        """Put a work on the page's list, and return its key as the file spells it."""
        context = ""
        try:
            work = _find(self.env, key)
            context = f"{work.place}: {key!r} cannot be cited: "
            label, text = describe(work)
        except BadWork as error:
            fail(self.env.docname, self.lineno, f"{context}{error}")
            return None
        for node in text.findall(nodes.Element):
            self.set_source_info(node)
        _works(self.env).pages.setdefault(self.env.docname, {})[work.key] = label
        cited: Any = self.env.current_document.setdefault("glossary_cited", {})
        cited[label] = nodes.list_item("", text, work=work.key)
        return work.key


class Works(Domain):
    """The works that each page cites."""

    name = "cite"
    label = "Citations"
    roles: ClassVar[Any] = {role: Cite() for role in _ROLES + _ROLES_OF_PARTS}
    initial_data: ClassVar[dict[str, Any]] = {"pages": {}, "marks": {}}

    @property
    def pages(self) -> dict[str, dict[str, Label]]:
        pages: dict[str, dict[str, Label]] = self.data["pages"]
        return pages

    def clear_doc(self, docname: str) -> None:
        self.pages.pop(docname, None)

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        self.pages.update(
            {k: v for k, v in otherdata["pages"].items() if k in docnames}
        )

    def resolve_any_xref(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []


def _works(env: BuildEnvironment) -> Works:
    domain = env.get_domain(Works.name)
    assert isinstance(domain, Works)
    return domain


def _list_references(app: Sphinx, doctree: nodes.document) -> None:
    if cited := app.env.current_document.get("glossary_cited"):
        items = [cited[label] for label in sorted(cited, key=_order)]
        title = nodes.title(text=_("References"))
        section = nodes.section("", title, names=["references"], cited=True)
        section += nodes.bullet_list("", *items, classes=["references"])
        doctree.set_id(section)
        page: Any = next(doctree.findall(nodes.section), doctree)
        page.append(section)


def _tell_apart(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Give each cited work its own year and anchor; name the pages affected."""
    works = _works(env)
    labels = {label for page in works.pages.values() for label in page.values()}
    alike, anchors, marks = defaultdict(list), set(), {}
    for label in sorted(labels, key=_order):
        alike[label.who, label.year].append(label)
    for twins in alike.values():
        for place, label in enumerate(twins):
            letter = "z" * (place // 26) + chr(ord("a") + place % 26)
            gap = "" if label.year.isdigit() else "-"
            year = label.year + gap + letter if twins[1:] else label.year
            anchor = nodes.make_id(f"cite-{label.key}")
            while anchor in anchors:
                anchor += "-2"
            anchors.add(anchor)
            marks[label.key] = label._replace(year=year), anchor
    before, works.data["marks"] = works.data["marks"], marks
    changed = {key for key in marks if marks[key] != before.get(key)}
    return [name for name, page in works.pages.items() if changed & page.keys()]


def _finish(document: nodes.document, works: Works, builder: Builder) -> None:
    """Apply `_tell_apart`, and give a single document a single list."""
    marks = works.data["marks"]
    labels = {key: label for key, (label, anchor) in marks.items()}
    lists = [s for s in document.findall(nodes.section) if "cited" in s]
    items = {i["work"]: i for part in lists for i in part.findall(nodes.list_item)}
    for key, item in items.items():
        item["ids"] = [marks[key][1]]
        marked(item, "year")[0][:] = [nodes.Text(labels[key].year)]
    for citation in [c for c in document.findall(nodes.inline) if "works" in c]:
        _word(citation, labels)
        for link in list(citation.findall(nodes.reference)):
            key = link.attributes.pop("refid")
            if key not in items:  # in a piece of a page, such as its title
                link.replace_self(link.children)
            elif builder.format in ("latex", "texinfo"):  # anchors belong to a page
                link["refuri"] = f"%{document['docname']}#{marks[key][1]}"
            else:
                link["refid"] = marks[key][1]
    if items and book_root(builder):
        for section in lists:
            section.parent.replace(section, nodes.target(ids=section["ids"]))
        keys = sorted(items, key=lambda key: _order(labels[key]))
        printed = (_printed(items[key]) for key in keys)
        section = nodes.section(ids=["bibliography"], classes=["bibliography"])
        section += nodes.title(text=_("Bibliography"))
        section += nodes.container("", *printed, classes=["references"])
        root: Any = next(document.findall(nodes.section), document)
        (document if builder.format == "latex" else root).append(section)


def _printed(item: Any) -> Any:
    """A reference that shows its address, since paper has no links."""
    text = item[0]
    text.insert(0, nodes.target(ids=item["ids"]))
    if text["url"] not in text.astext():
        text += [nodes.Text(" "), nodes.reference("", text["url"], refuri=text["url"])]
    return text


def _configure(app: Sphinx, config: Config) -> None:
    """By now every extension is loaded, in whatever order."""
    if "sphinxcontrib.bibtex" in app.extensions:
        return

    class Finish(SphinxPostTransform):
        default_priority = 4  # once the book is assembled

        def run(self, **kwargs: Any) -> None:
            _finish(self.document, _works(self.env), app.builder)

    app.add_domain(Works)
    app.add_role("cite", Cite())
    app.add_post_transform(Finish)
    app.connect("doctree-read", _list_references, priority=200)
    app.connect("env-updated", _tell_apart)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _configure)
