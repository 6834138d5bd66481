"""The formats that a kernel makes of a figure, besides SVG."""

from contextlib import suppress

from matplotlib.figure import Figure

from glossary_demos._execution.in_kernel.pgfplots import UnsupportedError
from glossary_demos._execution.in_kernel.pgfplots.picture import picture
from glossary_demos.display import style


def other_formats(figure: Figure, svg: bytes) -> dict[str, bytes]:
    """The content of each file, by its suffix. `figure` is laid out already."""
    files = {".dark.svg": style.darken(svg.decode()).encode()}
    with suppress(UnsupportedError):
        files[".tex"] = picture(figure).encode()
    return files
