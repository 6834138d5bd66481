"""Gives an entry's standard nodes the richer form that they have on the website."""

from functools import partial

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from glossary_demos.sphinxext.config import is_entry, is_site
from glossary_demos.sphinxext.domain.catalogue import Document, catalogue, sound_entry
from glossary_demos.sphinxext.domain.elsewhere import elsewhere
from glossary_demos.sphinxext.export.programs import requirements
from glossary_demos.sphinxext.html.citation import citation
from glossary_demos.sphinxext.html.templating import html, part
from glossary_demos.sphinxext.nodes import after_definition, marked, with_payloads
from glossary_demos.sphinxext.translation import _


def _present(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if not is_site(app.builder):
        return
    fill = partial(part, app.builder, docname)
    number = 0
    for node in list(with_payloads(doctree)):
        kind = type(node["payload"]).__name__.lower()
        number += kind == "check"
        values = {kind: node["payload"], "ids": node["ids"], "number": number}
        node.parent.replace(node, fill(f"{kind}.html", **values))
    for node in marked(doctree, "answer"):
        node["classes"].remove("answer")
        node[0] = html(f'<details class="answer"><summary>{node[0].astext()}</summary>')
        node += html("</details>")
    if "sphinx_togglebutton" not in app.extensions and is_entry(docname):
        for box in marked(doctree, "dropdown"):
            if isinstance(box, nodes.Admonition):
                below_title = int(any(isinstance(n, nodes.title) for n in box[:1]))
                fold = f'<details class="answer"><summary>{_("Show")}</summary>'
                box.insert(below_title, html(fold))
                box += html("</details>")

    if entry := sound_entry(app.env, docname):
        after_definition(doctree, fill("badge.html"))
        doctree += fill(
            "entry-end.html",
            foreign=[*filter(None, (elsewhere(app.env, n) for n in entry.see_also))],
            needs=requirements(entry),
            **citation(app, docname),
        )
    links = (link for link in marked(doctree, "term") if "term" in link)
    previews = {
        link.get("refuri") or f"#{link.get('refid', '')}": link["term"]
        for link in links
    }
    doctree += fill("previews.html", previews=previews)


def _outdated(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """The pages that preview a definition which has changed."""
    index = catalogue(env).index

    def previewed(page: Document) -> list[str]:
        front = page.entry.prerequisites + page.entry.see_also if page.entry else []
        users = (index.needed_by, index.used_by)
        terms = [term for by in users for term in by.get(page.docname, [])]
        return [term.html for term in index.find_all(page.links + front) + terms]

    shown = {name: previewed(page) for name, page in index.documents.items()}
    return catalogue(env).changed("previews", shown)


def setup(app: Sphinx) -> None:
    app.connect("env-updated", _outdated)
    app.connect("doctree-resolved", _present, priority=700)
