"""The front and back of the book: preface, appendices, answers and bibliography."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from glossary_demos.sphinxext.builders.assembly import book_root, docname_of, section
from glossary_demos.sphinxext.config import notices
from glossary_demos.sphinxext.domain.catalogue import Index, catalogue
from glossary_demos.sphinxext.latex.markup import escape, tex
from glossary_demos.sphinxext.nodes import marked
from glossary_demos.sphinxext.translation import _


def _arrange(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    index = catalogue(app.env).index
    if app.builder.format != "latex" or docname != book_root(app.builder):
        return
    if not index.entries:
        return
    body = next(node for node in doctree if isinstance(node, nodes.section))
    _add_preface(body)
    for first in marked(doctree, "appendix")[:1]:
        first.insert(0, tex(r"\appendix"))
    doctree += tex(r"\glossarybackmatter")
    doctree += _move_answers(doctree, index)
    for works in marked(doctree, "bibliography"):
        if isinstance(works, nodes.section):
            works.parent.remove(works)
            doctree += works
    # Sphinx's own list of citations comes last.
    for citations in [n for n in doctree.children if n.tagname == "thebibliography"]:  # type: ignore[attr-defined]
        doctree.remove(citations)
        doctree += citations


def _add_preface(body: nodes.section) -> None:
    """The root page's own words, and then a key to the marks."""
    chapters = (
        place
        for place, node in enumerate(body.children)
        if isinstance(node, nodes.section) or node.next_node(nodes.section)
    )
    body.insert(next(chapters, len(body)), tex(r"\glossarykey"))
    body.insert(1, tex(r"\glossarypreface"))


def _move_answers(doctree: nodes.document, index: Index) -> list[nodes.section]:
    chapter = section(_("Answers"), "answers-at-the-back", "answers")
    found = [n for n in marked(doctree, "answer") if isinstance(n, nodes.container)]
    for number, (answer, docname) in enumerate([(n, docname_of(n)) for n in found], 1):
        answer += _take_its_checks(answer)
        answer.parent.replace(answer, tex(rf"\glossaryquestion{{{number}}}"))
        title = escape(index.documents[docname].title)
        # Its links and labels still belong to its page.
        page = addnodes.start_of_file(docname=docname)
        page += tex(rf"\glossaryanswer{{{number}}}{{{title}}}")
        page += [
            node
            for node in answer.children
            if node is not answer.next_node(nodes.rubric)
        ]
        chapter += page
    return [chapter] if found else []


def _take_its_checks(answer: nodes.Element) -> list[nodes.Element]:
    """A folded cell right after an answer checks it, and would give it away."""
    after = answer.next_node(nodes.Element, descend=False, siblings=True)
    if not after or after.get("hide_mode") != "all":
        return []
    answer.parent.remove(after)
    return [after]


def _words() -> dict[str, str]:
    """Those that `glossarybook.sty` prints."""
    return {
        "webedition": _("The web edition is at"),
        "preface": _("Preface"),
        "keytitle": _("How to read an entry"),
        "keyopening": _(
            "An entry opens with the definition of its term. Its code is Python, and "
            "ran when this book was made. The code of an entry is one program, read "
            "from top to bottom."
        ),
        "keycheck": _(
            "A line with this mark is a claim that code tested, and that held. If the "
            "code is not above it, it is in the web edition."
        ),
        "keyevidence": _("what was measured, and what was required"),
        "keysample": _(
            "A claim with this note is a fact about one data set, and may fail on "
            "another."
        ),
        "sample": _("this sample only"),
        "keyclosing": _(
            "Coloured words are links. The index holds every name, with the page of "
            "its definition. Data files, and code that only draws a figure, are in the "
            "web edition. There some figures have a slider; here they show one frame, "
            "which the caption names."
        ),
        "answer": _("Answer"),
        "isonpage": _("is on page"),
        "question": _("question on page"),
        "page": _("p."),
    }


def _name_the_rights(app: Sphinx) -> None:
    if app.builder.format == "latex":
        facts = {
            "rights": r"\par ".join(
                rf"\textcopyright~{escape(n)}" for n in notices(app.config)
            ),
            "site": escape(app.config.html_baseurl),
            "date": escape(app.config.today),
        } | {name: escape(text) for name, text in _words().items()}
        lines = [rf"\def\glossary@{name}{{{text}}}" for name, text in facts.items()]
        (app.outdir / "glossaryimprint.def").write_bytes("\n".join(lines).encode())


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _name_the_rights)
    app.connect("doctree-resolved", _arrange, priority=750)
