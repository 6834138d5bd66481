"""`python -m sphinx`, for a fork of a process that has the libraries imported."""

import os
import sys

LIBRARIES = [
    *("sphinx.cmd.build", "sphinx.builders.epub3", "sphinx.builders.latex"),
    *("sphinx.builders.linkcheck", "sphinx.domains.cpp", "sphinx.domains.c"),
    *("myst_nb.sphinx_ext", "sphinx_book_theme", "loky", "pytest"),
]


def build(arguments, folder, env, log):
    from sphinx.cmd.build import main

    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    for stream in 1, 2:
        os.dup2(output, stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.exit(main([*map(str, arguments)]))
