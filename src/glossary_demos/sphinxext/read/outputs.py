"""What cells gave, placed on the page: checks, figures, tables and `{eval}` values."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from myst_nb.core.render import MimeData, NbElementRenderer
from myst_nb.ext.eval import EvalRoleAny
from myst_nb.ext.glue.utils import PendingGlueReference
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from glossary_demos._entry import payloads
from glossary_demos._entry.notebook import Json
from glossary_demos._entry.page import CHECK_CALL, Cell
from glossary_demos._entry.program import Program
from glossary_demos._execution.dependencies import fingerprint
from glossary_demos._execution.run import Run
from glossary_demos.sphinxext import _compat
from glossary_demos.sphinxext import nodes as parts
from glossary_demos.sphinxext.config import is_drawn, is_entry, stored_file
from glossary_demos.sphinxext.domain.catalogue import catalogue
from glossary_demos.sphinxext.read.failures import fail, line_of
from glossary_demos.sphinxext.translation import translated

_IMAGE_TYPES = {".svg": "image/svg+xml", ".pdf": "application/pdf", ".png": "image/png"}


def named(output: Json, program: Program, run: Run) -> Json:
    """A check that does not say what it measured is given the code of that."""
    data: Any = output.get("data", {}).get(payloads.MIME, {})
    fields = data.get("fields", {})
    name = run.measured.get(str(fields.get("line")))
    if (
        name
        and fields["finding"]["measured"]
        and not program.is_removed(fields["line"])
    ):
        fields["finding"]["code"] = name
    return output


class OutputRenderer:
    """A myst-nb MIME renderer for this package's payloads."""

    mime_priority_overrides: ClassVar = [("*", payloads.MIME, 1)]

    @staticmethod
    def handle_mime(
        renderer: NbElementRenderer, data: MimeData, inline: bool
    ) -> list[nodes.Element] | None:
        if data.mime_type != payloads.MIME:
            return None
        content: Any = data.content
        env = renderer.renderer.document.settings.env
        entry = catalogue(env).current.entry
        assert entry is not None, "only the kernel of an entry sends payloads"
        item = payloads.decode(content)
        if entry.has_private_data and isinstance(item, payloads.Check):
            item = replace(item, finding=item.finding.without_rows())
        match translated(item):
            case payloads.Check() as check:
                entry.checks.append(check)
                return [parts.check(check, entry.checks[:-1])]
            case payloads.Table() as table:
                return [parts.table(table)]
            case payloads.Figure() as figure:
                return [parts.figure(figure, uri="data:,")]  # see _attach_images


def _attach_images(app: Sphinx, doctree: nodes.document) -> None:
    """Offer each builder the stored formats of each figure, to choose from."""
    entry = catalogue(app.env).current.entry
    for figure in parts.with_payloads(doctree):
        if not entry or not (image := figure.next_node(nodes.image)):
            continue
        image["candidates"] = {}
        for suffix, mime in _IMAGE_TYPES.items():
            if stored := entry.downloads.get(figure["payload"].name + suffix):
                path = Path(os.path.relpath(stored_file(app, stored), app.srcdir))
                image["candidates"][mime] = path.as_posix()
                app.env.images.add_file(app.env.docname, path.as_posix())
        image["uri"] = image["candidates"]["image/svg+xml"]


def _note_shown(app: Sphinx, doctree: nodes.document) -> None:
    if entry := catalogue(app.env).current.entry:
        anchored = (node for node in parts.with_payloads(doctree) if node["ids"])
        entry.shown = [(node["payload"], node["ids"][0]) for node in anchored]
        entry.results = fingerprint(entry.shown, entry.downloads)


def _name_images(app: Sphinx, env: BuildEnvironment) -> None:
    """Sphinx numbers images of one name as it meets them, which depends on history."""
    taken = set()
    for path in sorted(env.images, key=lambda path: (is_drawn(app, path), path)):
        file = Path(path)
        names = (f"{file.stem}{number or ''}{file.suffix}" for number in count())
        name = next(name for name in names if name not in taken)
        _compat.rename_image(env, path, name)
        taken.add(name)


class Values:
    """Gives each `{eval}` role its own value, though several have one expression."""

    def __init__(self, program: Program, run: Run) -> None:
        roles = (step for step in program.on_page if not step.is_code)
        self._unused = [*zip(roles, run.values, strict=False)]
        self._used: list[tuple[Cell, str]] = []

    def take(self, expression: str, line: int) -> str | None:
        """`line` is that of the role's paragraph, as MyST counts no further."""
        for pair in self._unused:
            if pair[0].source == expression and pair[0].line >= line - 1:
                self._unused.remove(pair)
                self._used.insert(0, pair)
                break
        # A directive may parse its text twice.
        return next((v for role, v in self._used if role.source == expression), None)


class EvalRole(EvalRoleAny):
    """In an entry, the value was computed with the cells, at this point of the page."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        env = self.document.settings.env
        if not is_entry(env.docname):
            return super().run()
        run = env.current_document["glossary_run"]
        values = env.current_document["glossary_values"]
        in_page = self.source == str(env.doc2path(env.docname))
        text = values.take(" ".join(self.text.split()), self.line) if in_page else None
        if text is None and not run.problems:
            fail(env.docname, self.line, "{eval} works only in the entry's own file")
        return [nodes.inline(text or "", text or "", classes=["value"])], []


def _refuse_unguarded(app: Sphinx, doctree: nodes.document) -> None:
    """Refuse what would reach an entry from elsewhere, without the guarantee."""
    run, docname = app.env.current_document.get("glossary_run"), app.env.docname
    if not run or run.problems:
        return
    for node in doctree.findall(PendingGlueReference):
        fail(docname, line_of(node), "glued values go stale; use the {eval} role")
    for code in doctree.findall(nodes.literal_block):
        in_cell = code.parent.get("nb_element")
        if not in_cell and CHECK_CALL.search(code.astext()):
            fail(
                docname,
                1,
                f"{Path(code.source or '').name} has a check that never runs",
            )


def setup(app: Sphinx) -> None:
    app.add_role("eval", EvalRole(), override=True)
    app.connect("doctree-read", _note_shown)
    app.connect("doctree-read", _refuse_unguarded)
    app.connect("doctree-read", _attach_images, priority=600)
    app.connect("env-updated", _name_images, priority=50)
