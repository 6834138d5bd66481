"""Runs one page through myst-nb's inline executor."""

import json
import logging
import re
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from myst_nb.core.config import NbParserConfig
from myst_nb.core.execute import create_client
from myst_nb.core.execute.base import ExecutionError
from nbclient.exceptions import CellTimeoutError

from glossary_demos._entry.notebook import code_cell, notebook
from glossary_demos._entry.page import Cell, Problem
from glossary_demos._entry.payloads import Figure
from glossary_demos._entry.program import Program, split_format
from glossary_demos._execution import dependencies, needs
from glossary_demos._execution.launch.supply import KERNEL_NAME
from glossary_demos._execution.pdf import add_pdfs
from glossary_demos._execution.run import Run
from glossary_demos._execution.verdict import judge


class _Silent(logging.LoggerAdapter[logging.Logger]):
    """myst-nb's own messages only repeat what a run reports."""

    def log(self, *args: Any, **kwargs: Any) -> None:
        pass


def run_page(
    program: Program, path: Path, seconds: int, blobs: Path, scratch: Path
) -> Run:
    """Run `program` in the folder of `path`, giving each cell `seconds`."""
    mailbox = Path(tempfile.mkdtemp(dir=scratch))
    sources = [f"_recorder.begin({str(blobs)!r}, {str(mailbox)!r}, {_plan(program)!r})"]
    sources += map(_numbered, program.code)
    cells = notebook(map(code_cell, sources), {"kernelspec": {"name": KERNEL_NAME}})
    config = NbParserConfig(
        execution_mode="inline",
        execution_timeout=seconds,
        execution_allow_errors=True,  # the recorder reports them
        execution_raise_on_error=True,  # which leaves time-outs
        eval_name_regex="",
    )
    logger: Any = _Silent(logging.getLogger(__name__))
    node = nbformat.from_dict(cells)  # type: ignore[no-untyped-call]
    run, line = Run(), 1
    try:
        with create_client(node, str(path), config, logger) as client:
            client.code_cell_outputs(0)
            for number, cell in enumerate(program.code, 1):
                line = cell.line
                outputs = client.code_cell_outputs(number)[1]
                run.outputs.append([_without_addresses(output) for output in outputs])
                if any(output.output_type == "error" for output in outputs):
                    client.eval_variable("_recorder.report()")
                    break
        report = json.loads((mailbox / "report").read_bytes())
    except (ExecutionError, CellTimeoutError):
        message = f"stopped at the time limit of {seconds} s a cell (glossary_timeout)"
        return Run(problems=[Problem(line, message)])
    except (RuntimeError, OSError, json.JSONDecodeError) as error:
        return Run(problems=[Problem(line, f"the kernel failed: {error}")])
    run.values, run.downloads = report["values"], report["downloads"]
    run.measured = program.measured()
    run.notices = [Problem(*notice) for notice in report["notices"]]
    unconverted = add_pdfs(program, run, blobs)
    run.problems = judge(program, run, report, path.parent, blobs) or unconverted
    _note_dependencies(program, run, report["used"], path.parent)
    return run


def _numbered(cell: Cell) -> str:
    """The code under its line's number, which only `%%time` must come before."""
    code = cell.timed or cell.source
    if code.startswith("%%"):
        return code.replace("\n", f"\n#{cell.line}\n\n", 1)
    return f"#{cell.line}\n{code}"


def _plan(program: Program) -> dict[int, list[tuple[int, str, str]]]:
    """The `{eval}` roles after each cell, by its line; under 0, those before any."""
    plan: dict[int, list[tuple[int, str, str]]] = {0: []}
    for step in program.steps:
        if step.is_code:
            plan[step.line] = []
        else:
            plan[max(plan)].append((step.line, *split_format(step.source)))
    return plan


def _note_dependencies(
    program: Program, run: Run, used: dict[str, Any], folder: Path
) -> None:
    nodes = program.nodes + dependencies.module_nodes(used["modules"])
    draws = any(isinstance(item, Figure) for _, item in run.shown())
    run.files = {p: d for p, d in used["files"].items() if p not in used["changed"]}
    run.inputs = needs.inputs(nodes, used, folder)
    run.libraries = needs.libraries(nodes, used, draws)
    run.doubt = dependencies.doubt(nodes, used["modules"]) or used["doubt"]


def _without_addresses(output: Any) -> Any:
    """`<Line2D at 0x7f…>` would differ from one build to the next."""
    if "text/plain" in output.get("data", {}):
        output.data["text/plain"] = re.sub(r" at 0x\w+", "", output.data["text/plain"])
    return output
