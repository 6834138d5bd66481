"""Says whose work a borrowed or adapted page is, in every output."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from glossary_demos.sphinxext.borrow import shelf
from glossary_demos.sphinxext.config import rights
from glossary_demos.sphinxext.domain.catalogue import catalogue, entry_of
from glossary_demos.sphinxext.translation import _


def is_ours(env: BuildEnvironment, docname: str) -> bool:
    """Is this page borrowed or adapted? Then it has our macros and references."""
    entry = entry_of(env, docname)
    return bool(entry and entry.adapted_from) or docname in env.config.glossary_borrowed


def source() -> str:
    return "{project}, version {release}, © {year} {author}".format(**shelf.about())


def line(env: BuildEnvironment, docname: str) -> str:
    """The whole credit, for a piece that is taken away from its page."""
    own = ", ".join(filter(None, [env.config.project, rights(env.config)]))
    if not is_ours(env, docname):
        return own
    ours = f"{source()}, {shelf.about()['licence'][0]}"
    if docname in env.config.glossary_borrowed:
        return ours
    return f"{own}. " + _("Adapted from %(source)s", source=ours)


def _add_credit(app: Sphinx, doctree: nodes.document) -> None:
    page = doctree.next_node(nodes.section)
    if page and is_ours(app.env, app.env.docname):
        entry = catalogue(app.env).current.entry
        original = entry and entry.adapted_from
        lead = (
            _("Adapted from “%(title)s” in ", title=original)
            if original
            else _("From ")
        )
        name, url = shelf.about()["licence"]
        text = f"{lead}{source()}. " + _("Code: MIT. Text and figures: ")
        link = nodes.reference("", name, refuri=url)
        page += nodes.paragraph("", text, link, nodes.Text("."), classes=["credit"])


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _add_credit, priority=190)
