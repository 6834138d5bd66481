"""What a cell hands to the build. Both sides import this and nothing of each other."""

from collections.abc import Mapping
from dataclasses import InitVar, asdict, dataclass, field
from typing import Any

from glossary_demos._entry.findings import Finding, Language, english

MIME = "application/vnd.glossary-demos+json"

Files = Mapping[str, bytes]
"""The downloads that come with a payload, by file name."""


@dataclass(frozen=True)
class Check:
    """One claim and its verdict. `sample` marks a fact about one data set."""

    claim: str
    passed: bool
    finding: Finding = field(compare=False)
    sample: bool
    line: int
    evidence: str = field(init=False)
    """The finding in words."""
    language: InitVar[Language | None] = None

    def __post_init__(self, language: Language | None) -> None:
        object.__setattr__(self, "evidence", self.finding.in_words(language or english))


@dataclass(frozen=True)
class Figure:
    """A drawn figure, of `size` inches. Its files are `name`.svg and other formats."""

    name: str
    caption: str
    alt: str
    size: list[float]


@dataclass(frozen=True)
class Slider(Figure):
    """A figure with a frame for each of `values`. As a figure it is frame `start`.

    `caption` names that frame, and `live_caption` is for where the figure moves.
    `readouts` has, under each name, a text for each frame. The frames themselves are
    in the files `name`.frames.js and `name`.frames.dark.js.
    """

    live_caption: str
    label: str
    values: list[str]
    readouts: dict[str, list[str]]
    start: int
    play: bool


@dataclass(frozen=True)
class Table:
    """The file `name`.csv, with the meaning of each column."""

    name: str
    rows: int
    columns: dict[str, str]


Payload = Check | Figure | Table
_KINDS: dict[str, type[Payload]] = {
    kind.__name__: kind for kind in (Check, Figure, Slider, Table)
}


def encode(payload: Payload) -> dict[str, Any]:
    return {"kind": type(payload).__name__, "fields": asdict(payload)}


def decode(data: dict[str, Any]) -> Payload:
    kind, fields = _KINDS[data["kind"]], data["fields"]
    if kind is Check:
        fields = fields | {"finding": Finding(**fields["finding"])}
        del fields["evidence"]
    return kind(**fields)
