"""Named ways through the dictionary, from the setting `glossary_courses`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from glossary_demos.sphinxext.domain.catalogue import Index, Term, catalogue, slugs
from glossary_demos.sphinxext.domain.prerequisites import graph
from glossary_demos.sphinxext.domain.terms import name_faults
from glossary_demos.sphinxext.read.failures import fail

_FORM = '{"Name": ("A sentence about it.", ["first entry", "second entry"])}'


@dataclass
class Course:
    name: str
    slug: str
    summary: str
    steps: list[Term]
    assumed: list[Term]
    """The entries outside the course that its steps name as prerequisites."""


def courses(app: Sphinx) -> list[Course]:
    return _courses(app, catalogue(app.env).index)


@lru_cache(maxsize=1)
def _courses(app: Sphinx, index: Index) -> list[Course]:
    setting, found = app.config.glossary_courses, []
    for name, slug in slugs(setting).items():
        summary, names = setting[name]
        if steps := [term for term in index.find_all(names) if not term.anchor]:
            needed = {n.docname for t in steps for n in index.builds_on[t.docname]}
            outside = needed - {term.docname for term in steps}
            assumed = [index.term_of(d) for d in index.places if d in outside]
            found.append(Course(name, slug, summary, steps, assumed))
    return found


def _faults(index: Index, names: list[str]) -> Iterator[str]:
    earlier: dict[str, str] = {}
    for name in names:
        match index.meanings(name):
            case [term] if term.anchor:
                yield f"{name!r} is no entry, but a word defined in {term.docname}"
            case [term] if term.docname in earlier:
                yield f"{name!r} comes twice"
            case [term]:
                for docname, other in earlier.items():
                    if term.docname in graph(index).before[docname]:
                        yield f"{other!r} builds on {name!r}, so must come after it"
                earlier[term.docname] = name
            case _:
                yield from name_faults(index, name, "{!r}")


def _check_steps(app: Sphinx, env: BuildEnvironment) -> None:
    for name, (_, names) in app.config.glossary_courses.items():
        for fault in _faults(catalogue(env).index, names):
            fail(None, None, f"conf.py: glossary_courses[{name!r}]: {fault}")


def _check_form(app: Sphinx, config: Config) -> None:
    if not isinstance(config.glossary_courses, dict):
        raise SystemExit(f"conf.py: glossary_courses must look like {_FORM}")
    for item in config.glossary_courses.items():
        match item:
            case str(name), [str(), [_, *_] as names] if name.strip() and all(
                isinstance(entry, str) for entry in names
            ):
                pass
            case name, _:
                message = f"glossary_courses must look like {_FORM}; {name!r} does not"
                raise SystemExit(f"conf.py: {message}")


def setup(app: Sphinx) -> None:
    app.add_config_value("glossary_courses", {}, "", [dict])
    app.connect("config-inited", _check_form)
    app.connect("env-updated", _check_steps)
