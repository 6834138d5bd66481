"""Spares a build the files that draw on the whole dictionary, where they are current.

Such a file is current if it is as the last build left it, and its inputs are the same.
Among those are always what every page shows, the settings, and the templates.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder

from glossary_demos._execution.blobs import write_whole
from glossary_demos._execution.dependencies import digest, fingerprint
from glossary_demos.sphinxext.config import cache_folder, is_site
from glossary_demos.sphinxext.domain.catalogue import catalogue
from glossary_demos.sphinxext.export import manifest


class _Inputs:
    """For each file, a hash of what it was made from: in the last build, and now."""

    def __init__(self, app: Sphinx, builder: StandaloneHTMLBuilder) -> None:
        self.note = cache_folder(app) / "derived.json"
        self.before: dict[str, str] = {}
        self.now: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):
            self.before = dict(json.loads(self.note.read_bytes()))
        self.note.unlink(missing_ok=True)  # in case this build is cut short
        folders = (Path(app.confdir, name) for name in app.config.templates_path)
        self.common = fingerprint(
            str(app.outdir),
            catalogue(app.env).data["shared"],
            builder.build_info.config_hash,
            # New code, versions or other settings have every page read again.
            min(app.env.all_docs.values()),
            [(path, digest(path)) for f in folders for path in sorted(f.rglob("*"))],
        )


_inputs: WeakKeyDictionary[Sphinx, _Inputs] = WeakKeyDictionary()


def is_current(app: Sphinx, paths: Iterable[str], *inputs: object) -> bool:
    """Claim these files of the site. If the answer is no, the caller writes them."""
    known, paths = _inputs[app], list(paths)
    key = fingerprint(known.common, inputs)
    known.now |= dict.fromkeys(paths, key)
    manifest.keep(app, paths)
    return all(
        known.before.get(path) == key and manifest.is_untouched(app, path)
        for path in paths
    )


def _begin(app: Sphinx, builder: Builder) -> None:
    if is_site(builder) and isinstance(builder, StandaloneHTMLBuilder):
        _inputs[app] = _Inputs(app, builder)


def _end(app: Sphinx, crash: Exception | None) -> None:
    if (known := _inputs.pop(app, None)) and not crash:
        write_whole(known.note, json.dumps(known.now).encode())


def setup(app: Sphinx) -> None:
    app.connect("write-started", _begin)
    app.connect("build-finished", _end, priority=810)  # after the manifest
