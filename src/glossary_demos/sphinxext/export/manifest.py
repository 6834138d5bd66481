"""Writes the site's files, and removes those of ours that it no longer holds.

Sphinx never deletes a file. The site keeps a list of what we and Sphinx put there for
the dictionary, with hashes, so nothing that anyone else wrote or changed is removed.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx

from glossary_demos._execution.blobs import write_whole
from glossary_demos._execution.dependencies import digest
from glossary_demos.sphinxext.config import MANIFEST, is_site, page_path
from glossary_demos.sphinxext.read.publication import hides_source

_claimed: WeakKeyDictionary[Sphinx, set[str]] = WeakKeyDictionary()


def keep(app: Sphinx, paths: Iterable[str]) -> None:
    """Say that these files, which an earlier build may have written, are still ours."""
    _claimed.setdefault(app, set()).update(paths)


def write(app: Sphinx, path: str, content: str | bytes) -> None:
    """Write a file of the site, with the same bytes on every system."""
    keep(app, [path])
    target = Path(app.outdir, path)
    data = content.encode() if isinstance(content, str) else content
    if not target.is_file() or target.read_bytes() != data:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)


def is_untouched(app: Sphinx, path: str) -> bool:
    """Is this file as it was when the last build wrote the list?"""
    return _is_older(f"{app.outdir}/{path}", _listed_at(app))


def _listed_at(app: Sphinx) -> int:
    return _changed_at(f"{app.outdir}/{MANIFEST}") or 0


def _changed_at(path: str) -> int | None:
    """No copy or editor can set `ctime` back, though on Windows it says nothing."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return max(status.st_ctime_ns, status.st_mtime_ns)


def _is_older(path: str, moment: int) -> bool:
    changed = _changed_at(path)
    return changed is not None and changed < moment


def is_foreign(app: Sphinx, path: str) -> bool:
    """Has someone else put a file here? A site of release 0.1 lists none of ours."""
    listed = _listed(app)
    known = path in listed if listed else Path(app.outdir, "terms.json").exists()
    return not known and Path(app.outdir, path).exists()


def _listed(app: Sphinx) -> dict[str, str]:
    try:
        return dict(json.loads(Path(app.outdir, MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _written_by_sphinx(app: Sphinx) -> Iterator[str]:
    builder, env = app.builder, app.env
    for name in env.found_docs:
        yield page_path(builder, name)
        if app.config.html_copy_source and not hides_source(app, name):
            source, more = env.doc2path(name, False), app.config.html_sourcelink_suffix
            yield f"_sources/{source.as_posix()}{more * (source.suffix != more)}"
    yield from (f"_images/{name}" for _, name in env.images.values())
    yield from (f"_downloads/{name}" for _, name in env.dlfiles.values())


def _settle(app: Sphinx, crash: Exception | None) -> None:
    claimed, site = _claimed.pop(app, set()), Path(app.outdir).resolve()
    if not is_site(app.builder):
        return
    before = _listed(app)
    claimed.update(before if crash else _written_by_sphinx(app))
    for name in before.keys() - claimed:
        path = (site / name).resolve()
        if site in path.parents and before[name] and digest(path) == before[name]:
            path.unlink()
            with suppress(OSError):  # up to the first folder that holds something
                for folder in path.parents:
                    folder.rmdir()
    listed_at = _listed_at(app)
    hashes = {
        name: (_is_older(f"{site}/{name}", listed_at) and before.get(name))
        or digest(f"{site}/{name}")
        for name in sorted(claimed)
    }
    present = {name: content for name, content in hashes.items() if content}
    write_whole(site / MANIFEST, json.dumps(present, indent=0).encode())


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _settle, priority=800)
