"""What goes under "cite this entry"."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from glossary_demos._entry.tex import escape
from glossary_demos.sphinxext.borrow import credit, shelf
from glossary_demos.sphinxext.config import rights
from glossary_demos.sphinxext.domain.catalogue import catalogue
from glossary_demos.sphinxext.html.templating import Links
from glossary_demos.sphinxext.translation import _


def citation(app: Sphinx, docname: str) -> dict[str, Any]:
    """The values `cite` and `bibtex` of the template that ends an entry."""
    config = app.config
    year = re.search(r"\d{4}", rights(config))
    url = config.html_baseurl and Links(app.builder, "", absolute=True).page(docname)
    fields = {
        "author": ""
        if config.author == config.values["author"].default
        else config.author,
        "title": catalogue(app.env).documents[docname].title,
        "booktitle": config.project,
        "year": year[0] if year else "",
        "note": config.release and _("Version %(number)s", number=config.release),
    }
    if docname in config.glossary_borrowed:
        about = shelf.about()
        fields |= {"author": about["author"], "booktitle": about["project"]}
        fields |= {
            "year": about["year"],
            "note": _("Version %(number)s", number=about["release"]),
        }
    elif credit.is_ours(app.env, docname):
        notes = fields["note"], _("Adapted from %(source)s", source=credit.source())
        fields["note"] = ". ".join(filter(None, notes))
    escaped = {k: escape(v) for k, v in fields.items() if v}
    for name in escaped.keys() & {"author", "title"}:
        escaped[name] = f"{{{escaped[name]}}}"  # kept whole, and in its own case
    # An @incollection would need a publisher. Without an author, styles use `key`.
    escaped["howpublished"] = escaped.pop("booktitle", "")
    escaped["key"] = "" if fields["author"] else escaped.get("title", "")
    escaped.setdefault("year", "n.d.")
    lines = [f"  {k} = {{{v}}}," for k, v in (escaped | {"url": url}).items() if v]
    bibtex = "\n".join([f"@misc{{{nodes.make_id(docname)},", *lines, "}"])
    return {"cite": fields | {"url": url}, "bibtex": bibtex}
