"""Which entries `glossary_borrow` asks for, and which definitions they leave out."""

import textwrap
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, NoReturn

from glossary_demos._entry.names import fold, split_field
from glossary_demos.sphinxext.borrow import shelf
from glossary_demos.sphinxext.borrow.outline import LINK, glance
from glossary_demos.sphinxext.domain.catalogue import Index, Term

_FORM = '{"entries": [...], "topics": [...], "courses": [...], "prerequisites": True}'


def shipped() -> Index:
    documents = (glance(docname, path) for docname, path in shelf.pages().items())
    return Index(documents, shelf.about()["topics"])


def check_form(setting: Any) -> None:
    def fits(key: str, value: Any) -> bool:
        if key == "prerequisites":
            return isinstance(value, bool)
        is_list = isinstance(value, list | tuple)
        names = is_list and all(isinstance(name, str) for name in value)
        return key in ("entries", "topics", "courses") and names

    if not isinstance(setting, dict) or not all(fits(*i) for i in setting.items()):
        raise SystemExit(f"conf.py: glossary_borrow must look like {_FORM}")


def entry_named(name: str, ours: Index) -> Term:
    """The entry that has this name, or that defines it."""
    meanings = ours.meanings(name)
    if len(meanings) > 1:
        _refuse("single entry", name, [term.qualified(name) for term in meanings])
    if not meanings or not ours.documents[meanings[0].docname].entry:
        titles = [term.qualified() for term, _ in ours.entries]
        partly = [title for title in titles if fold(name) in fold(title)]
        _refuse("entry", name, partly[:8] or get_close_matches(name, titles))
    return ours.term_of(meanings[0].docname)


def _spelt(kind: str, name: str, known: Iterable[str]) -> str:
    spellings = {fold(choice): choice for choice in known}
    return spellings.get(fold(name)) or _refuse(kind, name, [*spellings.values()])


def _refuse(kind: str, name: str, choices: list[str]) -> NoReturn:
    advice = f"; choose from {', '.join(map(repr, choices))}" * bool(choices)
    raise SystemExit(f"the dictionary has no {kind} {name!r} to borrow{advice}")


def courses(setting: Mapping[str, Any]) -> dict[str, tuple[str, list[str]]]:
    known = shelf.about()["courses"]
    names = (_spelt("course", name, known) for name in setting.get("courses", []))
    return {name: (known[name]["summary"], known[name]["entries"]) for name in names}


def chosen(setting: Mapping[str, Any], ours: Index, theirs: Index) -> list[str]:
    """The docnames of the entries to borrow: those that the author has not written."""
    names = [*setting.get("entries", [])]
    names += [name for _, steps in courses(setting).values() for name in steps]
    waiting = [entry_named(name, ours) for name in names]
    for topic in setting.get("topics", []):
        waiting += ours.topics[_spelt("topic", topic, ours.topics)]
    found: set[str] = set()
    while waiting:
        term = waiting.pop()
        if term.docname not in found and not (
            term.docname in theirs.documents or _replacement(term, theirs)
        ):
            found.add(term.docname)
            if setting.get("prerequisites"):
                waiting += ours.builds_on[term.docname]
    return sorted(found)


def _replacement(term: Term, theirs: Index) -> Term | None:
    """The author's entry of the same name, or in a file of the same name."""
    rivals = [
        rival for name in term.names for rival in theirs.names.get(fold(name), [])
    ]
    rivals = [rival for rival in rivals if not rival.anchor and rival.clashes(term)]
    same_file = theirs.documents.get(term.docname)
    return next(iter(rivals + (same_file.terms if same_file else [])), None)


def on_site(name: str, ours: Index, theirs: Index) -> str:
    """The name that one of our entries has on the author's site."""
    term = entry_named(name, ours)
    return (_replacement(term, theirs) or term).qualified()


def left_out(borrowed: list[str], ours: Index, theirs: Index) -> str:
    """As items of a `{glossary}`, the terms that the site links to and lacks."""
    pages = [*theirs.documents.values(), *map(ours.documents.__getitem__, borrowed)]
    links = {link for page in pages for link in page.links if not theirs.meanings(link)}
    terms = {
        (term.docname, term.anchor): term
        for link in links
        for term in ours.meanings(link)
        if term.docname not in borrowed
    }
    items = (_item(term, theirs) for term in terms.values())
    return "\n\n".join(sorted(items, key=fold))


def _item(term: Term, theirs: Index) -> str:
    """Its own links become words, or they would bring in the whole dictionary."""
    text = LINK.sub(lambda m: m[1] if m[2] else split_field(m[1])[0], term.text)
    names = [name for name in term.names if term.field or not theirs.meanings(name)]
    names = names or [term.docname.removeprefix("terms/")]
    return "\n".join([*map(term.qualified, names), textwrap.indent(text.strip(), "  ")])
