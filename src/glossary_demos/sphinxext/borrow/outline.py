"""The names that a page defines and uses, found without Sphinx and before it reads."""

import re
import textwrap
from pathlib import Path

import yaml

from glossary_demos._entry import front_matter
from glossary_demos._entry.ipynb import read_entry
from glossary_demos._entry.names import split_field
from glossary_demos._entry.page import Page
from glossary_demos.sphinxext.config import is_entry
from glossary_demos.sphinxext.domain.catalogue import Document, Entry, Term

LINK = re.compile(r"\{term\}`([^`<]*?)\s*(?:<([^`]*)>)?`")
_GLOSSARY = re.compile(
    r"^(`{3,}|:{3,})\{glossary\}\n(.*?)^\1", re.MULTILINE | re.DOTALL
)
_OPENING = re.compile(r"^# (.*)\s+((?:.+\n?)+)", re.MULTILINE)


def glance(docname: str, path: Path) -> Document:
    """For one of the shipped pages, whose form is known. Its terms hold MyST."""
    text = path.read_text("utf-8")
    front = re.match(r"---\n(.*?\n)---\n", text, re.DOTALL)
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return _outline(docname, Page(yaml.load(front[1], loader) if front else {}), text)


def study(docname: str, path: Path) -> Document:
    """For any page. Whatever is wrong with it is reported when Sphinx reads it."""
    page = read_entry(path.read_text("utf-8-sig", "replace"), path)
    prose = "\n\n".join(cell.source for cell in page.cells if not cell.is_code)
    return _outline(docname, page, prose + "\n")


def _outline(docname: str, page: Page, text: str) -> Document:
    front = front_matter.read(page, "")[0]
    links = [target or words for words, target in LINK.findall(text)]
    document = Document(docname, links=links + front.see_also + front.prerequisites)
    if is_entry(docname) and (opening := _OPENING.search(text)):
        document.entry = Entry(docname.removeprefix("terms/"), **vars(front))
        names = [opening[1].strip(), *front.synonyms]
        document.terms.append(Term(names, opening[2], docname, field=front.field))
    for _, block in _GLOSSARY.findall(text):
        for heads, body in re.findall(r"((?:^\S.*\n)+)((?:^(?: .*)?\n)+)", block, re.M):
            own, fields = zip(*map(split_field, heads.splitlines()), strict=True)
            field = max(fields) or front.field
            definition = textwrap.dedent(body)
            document.terms.append(Term([*own], definition, docname, heads, field=field))
    return document
