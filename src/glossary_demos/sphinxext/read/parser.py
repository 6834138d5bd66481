"""Hands an entry and its run to myst-nb, as a notebook that is executed already."""

import json
from collections.abc import Callable
from pathlib import Path

from docutils import nodes
from myst_nb.sphinx_ import Parser
from sphinx.application import Sphinx
from sphinx.util import logging

from glossary_demos._entry import front_matter, ipynb
from glossary_demos._entry.notebook import Json, code_cell, markdown_cell, notebook
from glossary_demos._entry.page import Cell, Page, read_page
from glossary_demos._entry.program import Program
from glossary_demos._execution.dependencies import digest
from glossary_demos._execution.run import Run
from glossary_demos._execution.scheduler import Scheduler
from glossary_demos.sphinxext import _compat
from glossary_demos.sphinxext.config import cache_folder, is_entry
from glossary_demos.sphinxext.domain.catalogue import Entry, catalogue
from glossary_demos.sphinxext.read import publication
from glossary_demos.sphinxext.read.failures import fail
from glossary_demos.sphinxext.read.outputs import Values, named
from glossary_demos.sphinxext.translation import _

_logger = logging.getLogger(__name__)


def register(app: Sphinx, scheduler: Callable[[], Scheduler]) -> None:
    class EntryParser(Parser):
        def parse(self, inputstring: str, document: nodes.document) -> None:
            env = document.settings.env
            path = str(env.doc2path(env.docname))
            catalogue(env).current.sources[path] = scheduler().fresh.digest(path)
            if not is_entry(env.docname):
                _refuse_stray_checks(env.docname, path, inputstring)
                return super().parse(inputstring, document)
            executed = _read_entry(app, inputstring, *scheduler().result(env.docname))
            document.settings.smart_quotes = False  # a claim is quoted as it was made
            with _compat.notebook_settings(
                env,
                custom_formats={".md": "myst_nb.core.read.standard_nb_read"},
                execution_mode="off",
                merge_streams=True,
                remove_code_outputs=False,
                output_folder=str(cache_folder(app) / "outputs"),
            ):
                super().parse(json.dumps(executed, default=str), document)

    app.add_source_parser(EntryParser, override=True)
    app.connect("doctree-read", _withhold_failed, priority=450)


def _read_entry(app: Sphinx, text: str, page: Page, program: Program, run: Run) -> Json:
    """Enter the page in the catalogue, report its faults, and return its notebook."""
    docname = app.env.docname
    front, problems = front_matter.read(page, text)
    front.topic = front.topic if "topic" in page.front_matter else _("Entries")
    entry = catalogue(app.env).current.entry = Entry(
        docname.removeprefix("terms/"),
        downloads=run.downloads,
        libraries=run.libraries,
        stamp=run.stamp,
        is_timed=any(cell.timed for cell in page.code),
        is_plain=not (program.steps or run.problems),
        **vars(front),
    )
    path = Path(app.env.doc2path(docname))
    for file in (path.parent / cell.loaded for cell in page.code if cell.loaded):
        catalogue(app.env).current.sources[str(file)] = digest(file)
    for line, message in sorted(problems + run.problems):
        fail(docname, line, ipynb.place(line) * (path.suffix == ".ipynb") + message)
    for line, notice in run.notices:
        _logger.info("%s", notice, location=(docname, line))
    if run.doubt:
        _logger.info("runs in every build: %s", run.doubt, location=docname)
    if program.steps and not run.problems:
        publication.decide(app, entry, page, run)
    app.env.current_document["glossary_run"] = run
    app.env.current_document["glossary_values"] = Values(program, run)

    # The prose of a failed entry is still read, so that links to its terms hold.
    cells = [cell for cell in page.cells if not (run.problems and cell.is_code)]
    cells = cells or [
        Cell(2, f"# {entry.key}\n\nThis entry cannot be read.", False, [])
    ]
    outputs = ([named(out, program, run) for out in each] for each in run.outputs)
    return notebook(
        [
            _code(cell, next(outputs)) if cell.is_code else markdown_cell(cell.source)
            for cell in cells
        ],
        {
            **front_matter.for_sphinx(page),
            "language_info": {"name": "python"},
            "source_map": [cell.line - 2 for cell in cells],  # myst-nb adds 2
        },
    )


def _code(cell: Cell, outputs: list[Json]) -> Json:
    show, hide = _("Show code"), _("Hide code")
    if "hide-cell" in cell.tags:
        show, hide = _("Show code and results"), _("Hide code and results")
    elif "hide-output" in cell.tags:
        show, hide = _("Show results"), _("Hide results")
    prompts = {"code_prompt_show": show, "code_prompt_hide": hide}
    source = "" if "remove-input" in cell.tags else cell.timed or cell.source
    return code_cell(source, outputs, tags=sorted(set(cell.tags)), mystnb=prompts)


def _refuse_stray_checks(docname: str, path: str, text: str) -> None:
    if "glossary_demos" not in text:
        return
    cells = read_page(text).code if path.endswith(".md") else [Cell(1, text, True, [])]
    for cell in cells:
        if "glossary_demos" in cell.source:
            where = "a page in terms/, other than index.md,"
            fail(docname, cell.line, f"only {where} can run glossary_demos")


def _withhold_failed(app: Sphinx, doctree: nodes.document) -> None:
    """Publish nothing of a failed entry but its name."""
    run = app.env.current_document.get("glossary_run")
    if run and run.problems:
        record = catalogue(app.env).current
        record.headings = []
        notice = (
            f"This entry is not published: it failed at line {run.problems[0].line}."
        )
        for term in record.terms:
            term.text = term.html = "Not published: the entry failed."
            term.parts = (term.text,)
        title, text = nodes.title(text=record.title), nodes.paragraph(text=notice)
        doctree[:] = [nodes.section("", title, text, ids=["failed"])]
