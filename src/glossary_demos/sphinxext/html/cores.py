"""Has Sphinx write the pages on all cores, as it would with `-j`.

Read the Docs passes no such option. Reading needs none, since kernels fill the cores.
"""

from sphinx.application import Sphinx
from sphinx.builders import Builder

from glossary_demos._execution.launch.supply import can_fork, cpus
from glossary_demos.sphinxext.config import is_site

_FEWEST_PAGES = 20  # below this, the forks cost more than they save


def _is_safe(app: Sphinx) -> bool:
    """A handler in `conf.py` has no way to declare itself safe."""
    declared = all(each.parallel_write_safe for each in app.extensions.values())
    return declared and not app.config.setup and can_fork()


def setup(app: Sphinx) -> None:
    asked = app.parallel

    def add(app: Sphinx, builder: Builder) -> None:
        is_large = len(app.env.found_docs) >= _FEWEST_PAGES
        if asked <= 1 and is_large and is_site(builder) and _is_safe(app):
            app.parallel = app.config.glossary_workers or cpus()
            builder.parallel_ok = app.parallel > 1

    def remove(app: Sphinx, crash: Exception | None) -> None:
        app.parallel = asked

    app.connect("write-started", add)
    app.connect("build-finished", remove, priority=0)
