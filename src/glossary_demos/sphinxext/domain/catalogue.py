"""What the site knows of every page and term. Everything derived is read from here."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from sphinx.application import Sphinx
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment

from glossary_demos._entry.front_matter import FrontMatter
from glossary_demos._entry.names import fold, singulars
from glossary_demos._entry.payloads import Check, Payload
from glossary_demos._execution.dependencies import fingerprint
from glossary_demos.sphinxext.config import is_drawn


def slugs(names: Iterable[str], spell: Callable[[str], str] = str) -> dict[str, str]:
    """For each name, a different word that can stand in an address."""
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        slug = "-".join(re.findall(r"\w+", spell(name).lower())) or "-"
        while slug in found:
            slug += "-"
        found[slug] = name
    return {name: slug for slug, name in found.items()}


class Card(NamedTuple):
    """A flash card. Its sides are HTML."""

    kind: str
    front: str
    back: str


@dataclass(eq=False)
class Term:
    """A definition under one or more names: an entry, or an item of a `{glossary}`."""

    names: list[str]
    text: str
    docname: str
    anchor: str = ""
    line: int = 1
    field: str = ""
    """The subject that tells this meaning from others of the same name."""
    html: str = ""
    parts: tuple[str, ...] = ()
    """The definition as words, TeX, words, and so on."""

    def clashes(self, other: "Term") -> bool:
        """Do their fields fail to tell them apart?"""
        return not (self.field and other.field) or fold(self.field) == fold(other.field)

    @property
    def name(self) -> str:
        return self.names[0]

    def qualified(self, name: str = "") -> str:
        """One of its names, by default the first, with its field if it has one."""
        return (name or self.name) + (f" ({self.field})" if self.field else "")


@dataclass
class Entry(FrontMatter):
    """What an entry has beyond its text. A failed one has no checks."""

    key: str
    is_plain: bool = False
    """Is it a short definition, with no code and so no checks?"""
    is_timed: bool = False
    """Do its cells have `%time` magics, which only IPython runs?"""
    description: str = ""
    code: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    shown: list[tuple[Payload, str]] = field(default_factory=list)
    """The checks and figures in the order of the page, each with its anchor."""
    results: str = ""
    """Changes with `shown` and `downloads`."""
    downloads: dict[str, str] = field(default_factory=dict)
    """For each figure's or table's file, its place in the store."""
    libraries: dict[str, str] = field(default_factory=dict)
    """The version of each distribution that the code imports, this package aside."""
    published: dict[str, str] = field(default_factory=dict)
    """For each file under `publish`, from the project's root, its place on the site."""
    withheld: str = ""
    """Why the code is not offered to readers, if it is not."""
    has_private_data: bool = False
    """Does its code read a file that it does not publish?"""
    stamp: str = ""
    """Tells the run that the page shows from any other."""
    modules: list[str] = field(default_factory=list)
    """The files of the package's numerics and data that the code uses."""

    @property
    def failed(self) -> bool:
        return not (self.checks or self.is_plain)

    @property
    def has_programs(self) -> bool:
        """Are its script and notebook offered?"""
        return bool(self.checks and not self.withheld)

    def path(self, filename: str) -> str:
        """Where a download is, from the site's root."""
        return f"downloads/{self.key}/{filename}"

    @property
    def stem(self) -> str:
        return self.key.rpartition("/")[2]

    @property
    def script(self) -> str:
        return self.path(f"{self.stem}.py")

    @property
    def notebook(self) -> str:
        return self.path(f"{self.stem}.ipynb")


@dataclass
class Document:
    """One page. If it is an entry, its first term is the entry's own."""

    docname: str
    title: str = ""
    entry: Entry | None = None
    terms: list[Term] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    headings: list[tuple[str, str]] = field(default_factory=list)
    words: str = ""
    numbers: dict[str, dict[str, tuple[int, ...]]] = field(default_factory=dict)
    """For each kind of numbered thing in an entry, the number of each by its id."""
    lists_entries: bool = False
    sources: dict[str, str] = field(default_factory=dict)
    """The hash of each file that the text came from."""


class Index:
    """The catalogue, arranged for look-up once every page has been read."""

    def __init__(
        self,
        documents: Iterable[Document],
        topics: list[str],
        borrowed: Container[str] = (),
    ) -> None:
        self.documents = {d.docname: d for d in sorted(documents, key=_by_docname)}
        self.terms = [term for d in self.documents.values() for term in d.terms]
        self._topics = topics
        self._meanings: dict[str, list[Term]] = {}
        self._claims: dict[str, list[Term]] = {}
        for term in self.terms:
            for key in dict.fromkeys(map(fold, term.names)):
                self._claims.setdefault(key, []).append(term)
        self.names = {
            key: [term for term in terms if term.docname not in borrowed] or terms
            for key, terms in self._claims.items()
        }
        """For each folded name, the terms that have it. The author's own win."""
        self._keys = {fold(entry.key): [term] for term, entry in self.entries}

    def meanings(self, name: str) -> list[Term]:
        """The terms with this name, synonym or file name, or its plural.

        A field in brackets, as in `bias (statistics)`, chooses among them.
        """
        if name not in self._meanings:
            self._meanings[name] = self._look_up(name)
        return self._meanings[name]

    def _look_up(self, name: str) -> list[Term]:
        bare, _, subject = name.rpartition("(")
        for names in (self.names, self._claims) if bare else ():
            rivals = self._named(bare, names)
            if chosen := [
                t for t in rivals if t.field and fold(t.field) == fold(subject)
            ]:
                return chosen
        return self._named(name, self.names)

    def _named(self, name: str, names: dict[str, list[Term]]) -> list[Term]:
        found = (
            names.get(form) or self._keys.get(form) for form in singulars(fold(name))
        )
        return next(filter(None, found), [])

    def find(self, name: str) -> Term | None:
        """The term that a name means, unless it means none or several."""
        meanings = self.meanings(name)
        return meanings[0] if len(meanings) == 1 else None

    @cached_property
    def entries(self) -> list[tuple[Term, Entry]]:
        """Every entry, in reading order."""
        rank = {topic: place for place, topic in enumerate(self._topics)}
        pairs = [(d.terms[0], d.entry) for d in self.documents.values() if d.entry]
        pairs.sort(key=lambda p: (p[1].topic, p[1].order, fold(p[0].name)))
        return sorted(pairs, key=lambda p: rank.get(p[1].topic, len(rank)))

    @cached_property
    def sequence(self) -> list[tuple[Term, Entry]]:
        """The entries to read in turn: all but the `asides`."""
        return [
            (term, entry)
            for term, entry in self.entries
            if not entry.is_plain
            or entry.order < float("inf")
            or entry.prerequisites
            or term.docname in self.needed_by
        ]

    @cached_property
    def places(self) -> dict[str, int]:
        return {term.docname: place for place, (term, _) in enumerate(self.sequence)}

    @cached_property
    def steps(self) -> dict[str, list[Term]]:
        """For each topic, its part of the `sequence`."""
        return self._by_topic(in_sequence=True)

    @cached_property
    def asides(self) -> dict[str, list[Term]]:
        """For each topic, the short definitions that no order or prerequisite puts
        in the reader's way."""
        return self._by_topic(in_sequence=False)

    def _by_topic(self, in_sequence: bool) -> dict[str, list[Term]]:
        return {
            topic: [t for t in terms if (t.docname in self.places) == in_sequence]
            for topic, terms in self.topics.items()
        }

    @cached_property
    def topic_anchors(self) -> dict[str, str]:
        return {name: f"topic-{slug}" for name, slug in slugs(self.topics).items()}

    @cached_property
    def topics(self) -> dict[str, list[Term]]:
        topics = defaultdict(list)
        for term, entry in self.entries:
            topics[entry.topic].append(term)
        return dict(topics)

    def term_of(self, docname: str) -> Term:
        """An entry's own term."""
        return self.documents[docname].terms[0]

    def find_all(self, names: Iterable[str]) -> list[Term]:
        """The terms that these names mean, each once."""
        found = filter(None, map(self.find, names))
        return [*{(term.docname, term.anchor): term for term in found}.values()]

    @cached_property
    def needs(self) -> dict[str, list[Term]]:
        """For each entry, its direct prerequisites."""
        return {t.docname: self.find_all(e.prerequisites) for t, e in self.entries}

    @cached_property
    def builds_on(self) -> dict[str, list[Term]]:
        """For each entry, those of its `needs` that are entries."""
        return {d: [t for t in ts if not t.anchor] for d, ts in self.needs.items()}

    @cached_property
    def needed_by(self) -> dict[str, list[Term]]:
        """For each page, the entries that have a term on it as a prerequisite."""
        return self._users(lambda docname: self.needs[docname])

    @cached_property
    def used_by(self) -> dict[str, list[Term]]:
        """For each page, the other entries that link to a term on it."""
        return self._users(lambda docname: self.find_all(self.documents[docname].links))

    def _users(self, uses: Callable[[str], list[Term]]) -> dict[str, list[Term]]:
        users = defaultdict(list)
        for term, _ in self.entries:
            found = uses(term.docname)
            for docname in {target.docname for target in found} - {term.docname}:
                users[docname].append(term)
        return dict(users)

    @cached_property
    def wording(self) -> str:
        """Changes with any definition."""
        return fingerprint([(term.html, term.parts) for term in self.terms])

    @cached_property
    def results(self) -> str:
        """Changes with any check or figure."""
        return fingerprint([entry.results for _, entry in self.entries])

    @cached_property
    def checks(self) -> list[Check]:
        return [check for _, entry in self.entries for check in entry.checks]


def _by_docname(document: Document) -> str:
    return document.docname


class Catalogue(Domain):
    """A domain, because Sphinx then stores, purges and merges the data for us."""

    name = "dictionary"
    label = "Dictionary"
    initial_data: ClassVar[dict[str, Any]] = {"documents": {}}
    index: Index

    @property
    def documents(self) -> dict[str, Document]:
        documents: dict[str, Document] = self.data["documents"]
        return documents

    @property
    def current(self) -> Document:
        """The record of the page that is being read."""
        docname = self.env.docname
        return self.documents.setdefault(docname, Document(docname))

    def changed(self, subject: str, shown: Mapping[str, object]) -> list[str]:
        """Note what each page shows of a subject, and name those where that is new."""
        now = {name: fingerprint(value) for name, value in shown.items()}
        earlier, self.data[subject] = self.data.get(subject, {}), now
        return [name for name in now if earlier.get(name) != now[name]]

    def clear_doc(self, docname: str) -> None:
        self.documents.pop(docname, None)

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        theirs = otherdata["documents"]
        self.documents.update(
            {name: theirs[name] for name in docnames if name in theirs}
        )

    def resolve_any_xref(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []


def catalogue(env: BuildEnvironment) -> Catalogue:
    domain = env.get_domain(Catalogue.name)
    assert isinstance(domain, Catalogue)
    return domain


def entry_of(env: BuildEnvironment, docname: str) -> Entry | None:
    document = catalogue(env).documents.get(docname)
    return document.entry if document else None


def sound_entry(env: BuildEnvironment, docname: str) -> Entry | None:
    """The entry on this page, unless it failed."""
    entry = entry_of(env, docname)
    return entry if entry and not entry.failed else None


def setup(app: Sphinx) -> None:
    app.add_domain(Catalogue)
    app.connect("env-updated", _arrange, priority=100)


def _arrange(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Build the index, and name the pages that show something that changed in it."""
    domain = catalogue(env)
    topics, borrowed = app.config.glossary_topics, app.config.glossary_borrowed
    index = domain.index = Index(domain.documents.values(), topics, borrowed)
    shared = fingerprint(
        [(t.names, t.field, t.docname, t.anchor) for t in index.terms],
        [(entry.key, entry.topic, entry.is_plain) for _, entry in index.entries],
        index.places,
        repr(app.config.glossary_courses),
        {name: (d.title, d.numbers) for name, d in index.documents.items()},
        env.toctree_includes.get(app.config.root_doc),
        [sorted(map(repr, other.get_objects())) for other in env.domains.sorted()],
        sorted(env.domains.math_domain.equations.items()),
        sorted(
            (p, name) for p, (_, name) in env.images.items() if not is_drawn(app, p)
        ),
    )
    changed, domain.data["shared"] = domain.data.get("shared") != shared, shared
    return [*index.documents] if changed else []
