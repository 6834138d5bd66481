"""Makes each figure's PDF from its SVG.

That is some twenty times quicker than drawing the figure again. It happens beside the
kernel, in a process that lives on, since Typst's first document is slow.
"""

from pathlib import Path

from glossary_demos._entry.page import Problem
from glossary_demos._entry.payloads import Figure
from glossary_demos._entry.program import Program
from glossary_demos._execution import blobs
from glossary_demos._execution.run import Run

_ONE_PAGE = b"""
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg))
"""


def add_pdfs(program: Program, run: Run, store: Path) -> list[Problem]:
    """Add to the downloads of `run`, and tell of each figure that gives no PDF."""
    problems = []
    for index, item in run.shown():
        if isinstance(item, Figure) and (svg := run.downloads.get(f"{item.name}.svg")):
            try:
                files = {f"{item.name}.pdf": to_pdf((store / svg).read_bytes())}
            except RuntimeError as error:
                message = f"the figure {item.name!r} gives no PDF: {error}"
                problems.append(Problem(program.code[index].line, message))
            else:
                run.downloads |= blobs.put(store, files)
    return problems


def to_pdf(svg: bytes) -> bytes:
    """The same picture, with letters as outlines, in a version that pdfTeX takes."""
    import typst

    return typst.compile(
        _ONE_PAGE,
        sys_inputs={"svg": svg.decode()},
        font_paths=typst.Fonts(
            include_system_fonts=False, include_embedded_fonts=False
        ),
        pdf_standards=["1.5"],
        pdf_tags=False,
    )
