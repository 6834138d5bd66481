"""The Sphinx extension: turns the pages in `terms/` into a checked dictionary.

`read` makes standard nodes of an entry and its run, and `domain` knows every term.
`html`, `latex` and `export` each turn those into one kind of output. `borrow` adds
entries that ship with the package.
"""

from importlib import import_module
from typing import Any

from sphinx.application import Sphinx

from glossary_demos.sphinxext import collector, config, head_start, translation

_FEATURES = {
    "borrow": "credit sources",
    "builders": "assembly refusals single_page substitutes",
    "domain": "catalogue courses numbering prerequisites terms",
    "export": "cards derived downloads feeds manifest sets",
    "html": "assets cells cores formulas frame home listings live navigation paths "
    "search templating transforms",
    "latex": "characters entries matter preamble widths",
    "maths": "references",
    "read": "bibliography directives failures formulas freshness omissions outputs "
    "preparation",
}


def setup(app: Sphinx) -> dict[str, Any]:
    head_start.setup(app)
    collector.setup(app)
    app.setup_extension("myst_nb")
    config.setup(app)
    translation.setup(app)
    for part, features in _FEATURES.items():
        for feature in features.split():
            import_module(f"{__name__}.{part}.{feature}").setup(app)
    return {"env_version": 3, "parallel_read_safe": True, "parallel_write_safe": True}
