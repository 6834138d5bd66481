"""Has Sphinx write many pages on all cores, as it would with `-j`.

Read the Docs passes no such option. Reading needs none, since kernels fill the cores.
"""

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment

from glossary_demos._execution.launch.supply import can_fork, cpus
from glossary_demos.sphinxext.config import is_site

_FEWEST_PAGES = 20  # below this, the forks cost more than they save


class _Writers:
    def __init__(self, asked: int) -> None:
        self.asked, self.pages = asked, 0

    def count(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        self.pages = len(docnames)

    def add(self, app: Sphinx, builder: Builder) -> None:
        safe = all(each.parallel_write_safe for each in app.extensions.values())
        safe &= not app.config.setup  # a handler in conf.py cannot declare itself safe
        worthwhile = self.pages >= _FEWEST_PAGES and self.asked <= 1
        if safe and worthwhile and is_site(builder) and can_fork():
            app.parallel = app.config.glossary_workers or cpus()
            builder.parallel_ok = app.parallel > 1

    def remove(self, app: Sphinx, crash: Exception | None) -> None:
        app.parallel = self.asked


def setup(app: Sphinx) -> None:
    writers = _Writers(app.parallel)
    app.connect("env-before-read-docs", writers.count, priority=950)
    app.connect("write-started", writers.add)
    app.connect("build-finished", writers.remove, priority=0)
