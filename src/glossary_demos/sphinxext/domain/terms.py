"""Collects the terms that each page defines and uses, and links uses to definitions."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, starmap, takewhile
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.nodes import make_refnode

from glossary_demos._entry.names import fold, split_field
from glossary_demos.sphinxext.domain.catalogue import (
    Document,
    Entry,
    Index,
    Term,
    catalogue,
)
from glossary_demos.sphinxext.domain.elsewhere import elsewhere
from glossary_demos.sphinxext.export.markdown import Markdown
from glossary_demos.sphinxext.nodes import is_term_link
from glossary_demos.sphinxext.read.failures import fail, line_of
from glossary_demos.sphinxext.text import as_html, as_name, as_parts
from glossary_demos.sphinxext.translation import _


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    document = catalogue(app.env).current
    page = next(doctree.findall(nodes.section), nodes.section("", nodes.title()))
    document.title = as_name(page[0]) or document.docname
    document.headings = [
        (child["ids"][0], as_html(child[0]))
        for child in page.children
        if isinstance(child, nodes.section) and child["ids"]
    ]
    if document.entry:
        _collect_entry(app.env, document, document.entry, page)
    for glossary in doctree.findall(addnodes.glossary):
        for item in glossary.findall(nodes.definition_list_item):
            document.terms.append(_glossary_term(app.env, document, item))
    links: Any = doctree.findall(is_term_link)
    document.links = [link["reftarget"] for link in links]


def _glossary_term(
    env: BuildEnvironment, document: Document, item: nodes.definition_list_item
) -> Term:
    """Its field is in brackets after any of its names, or else is its entry's."""
    heads = [child for child in item.children if isinstance(child, nodes.term)]
    anchor, line = heads[0]["ids"][0], heads[0].line or 1
    names, fields = zip(*(split_field(as_name(head)) for head in heads), strict=True)
    given = [field for field in fields if field]
    if len({*map(fold, given)}) > 1:
        fail(document.docname, line, f"one definition has one field, not {given}")
    field = given[0] if given else document.entry.field if document.entry else ""
    for head in heads:  # or Sphinx would take another meaning for a duplicate
        env.domains.standard_domain.objects.pop(("term", head.astext()), None)
    definition = next(item.findall(nodes.paragraph), nodes.paragraph())
    return _term([*names], definition, document.docname, anchor, line, field)


def _term(
    names: list[str],
    definition: nodes.Node,
    page: str,
    anchor: str,
    line: int,
    field: str,
) -> Term:
    parts, html = as_parts(definition), as_html(definition)
    return Term(names, "$".join(parts), page, anchor, line, field, html, parts)


def _collect_entry(
    env: BuildEnvironment, document: Document, entry: Entry, page: nodes.section
) -> None:
    blocks = [b for b in page.children if not isinstance(b, nodes.Invisible)]
    if len(blocks) < 2 or not isinstance(blocks[1], nodes.paragraph):
        message = (
            "an entry starts with a '# title'; right below it, before any heading, "
            "write a paragraph that defines the term"
        )
        fail(document.docname, page.line or 1, message)
        page.insert(1, nodes.paragraph())
        blocks = page.children
    definition: Any = blocks[1]
    definition["classes"].append("definition")
    line = entry.front_matter_lines.get("synonyms", page.line or 1)
    names = [document.title, *entry.synonyms]
    document.terms.append(
        _term(names, definition, document.docname, "", line, entry.field)
    )
    prose = takewhile(
        lambda b: not isinstance(b, nodes.section) and "cell" not in b["classes"],  # type: ignore[index]
        blocks[1:],
    )
    precise = (b.children[1:] for b in blocks if "definition" in b["names"])  # type: ignore[index]
    entry.description = Markdown().blocks([*prose, *next(precise, [])])
    notes = {_("field"): entry.field, _("also"): ", ".join(entry.synonyms)}
    if also := "; ".join(f"{label}: {text}" for label, text in notes.items() if text):
        page.insert(1, nodes.paragraph(also, also, classes=["synonyms"]))


def _register(app: Sphinx, env: BuildEnvironment) -> None:
    """Tell Sphinx, and so `objects.inv`, each name that means one thing.

    That is known only once every page is read, so `_unregister` withdraws them first.
    """
    domain, objects = catalogue(env), env.domains.standard_domain.objects
    added = {
        ("term", written): (term.docname, term.anchor)
        for term in domain.index.terms
        for name in term.names
        for written in (name, term.qualified(name))
        if domain.index.find(written) is term and ("term", written) not in objects
    }
    objects.update(added)
    domain.data["registered"] = list(added)


def _unregister(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    for key in catalogue(env).data.pop("registered", []):
        env.domains.standard_domain.objects.pop(key, None)


def _check_names(app: Sphinx, env: BuildEnvironment) -> None:
    index = catalogue(env).index
    for term in index.terms:
        for name in term.names:
            rivals = index.names[fold(name)]
            first = next((t for t in rivals if t.clashes(term)), term)
            if first is not term and term in rivals:
                other = f"{first.name!r} in {first.docname}, line {first.line}"
                advice = (
                    "if it has two meanings, give each its own field: `field:` in "
                    f"front matter, or `{name} (field)` in a glossary"
                )
                fail(
                    term.docname, term.line, f"{name!r} already names {other}; {advice}"
                )
                fail(first.docname, first.line, f"{name!r} is claimed twice")
    for term, entry in index.entries:
        for name in entry.see_also:
            if not elsewhere(env, name):
                resolve(env, term.docname, entry.front_matter_lines["see_also"], name)


def resolve(
    env: BuildEnvironment, docname: str, line: int | None, name: str, form: str = "{}"
) -> Term | None:
    """The term that an author means. If there is none, or several, fail the build."""
    index, name = catalogue(env).index, " ".join(name.split())
    for message in name_faults(index, name, form):
        fail(docname, line, message)
    return index.find(name)


def name_faults(index: Index, name: str, form: str) -> Iterator[str]:
    """Why a name means no single term, with each choice written in the given `form`.

    `_check_names` reports a clash where it is, and not at every use.
    """
    match index.meanings(name):
        case []:
            bare = split_field(name)[0]
            close = get_close_matches(fold(name), index.names, 1, cutoff=0.8)
            near = index.meanings(bare) or (index.names[close[0]] if close else [])
            hint = " or ".join(repr(term.qualified()) for term in near)
            yield f"unknown term {name!r}{hint and f'; is it {hint}?'}"
        case [_, _, *_] as terms:
            if not any(starmap(Term.clashes, combinations(terms, 2))):
                choices = " or ".join(form.format(t.qualified(name)) for t in terms)
                yield f"{name!r} has several meanings; write {choices}"


def _linker(app: Sphinx) -> type[SphinxPostTransform]:
    class LinkTerms(SphinxPostTransform):
        """Links `{term}` roles. Each link keeps its `Term`, for previews."""

        default_priority = 8  # before Sphinx's resolver, which gets the terms we lack

        def run(self, **kwargs: Any) -> None:
            index = catalogue(self.env).index
            node: Any
            for node in list(self.document.findall(is_term_link)):
                if not index.meanings(node["reftarget"]):
                    if found := elsewhere(self.env, node["reftarget"]):
                        node["reftarget"] = found.name
                    continue
                term = _resolve_link(self.env, node)
                text = nodes.Text(_link_text(node, term))
                if not term:
                    node.replace_self(text)
                    continue
                place = node["refdoc"], term.docname, term.anchor
                link = make_refnode(app.builder, *place, text)
                link["classes"].append("term")
                link["term"] = term
                node.replace_self(link)

    return LinkTerms


def _resolve_link(env: BuildEnvironment, node: nodes.Element) -> Term | None:
    role = "{{term}}`{}`"
    return resolve(env, node["refdoc"], line_of(node), node["reftarget"], role)


def _link_text(node: nodes.Element, term: Term | None) -> str:
    """The author's words, without a field that only chose the meaning."""
    bare, _, field = node.astext().rpartition("(")
    chose = term and term.field and bare and fold(field) == fold(term.field)
    return bare.rstrip() if chose and not node.get("refexplicit") else node.astext()


def _report_unknown(app: Sphinx, domain: object, node: nodes.Element) -> bool | None:
    if not is_term_link(node):
        return None
    _resolve_link(app.env, node)
    return True


def setup(app: Sphinx) -> None:
    app.add_post_transform(_linker(app))
    app.connect("doctree-read", _collect, priority=400)
    app.connect("env-before-read-docs", _unregister)
    app.connect("env-updated", _register)
    app.connect("env-updated", _check_names)
    app.connect("warn-missing-reference", _report_unknown, priority=400)
