"""Keeps each entry's last good run. Whatever is damaged or in doubt is a miss."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from glossary_demos._entry.program import Program
from glossary_demos._execution import blobs, dependencies
from glossary_demos._execution.dependencies import fingerprint
from glossary_demos._execution.launch.environment import inherited
from glossary_demos._execution.run import Run


class Store:
    """For one build. A run holds for one program in one setting: the same versions,
    environment and execution code, and the same content in each file that it read."""

    def __init__(self, folder: Path, seconds: int) -> None:
        self.runs, self.blobs = folder.absolute() / "runs", folder.absolute() / "files"
        self.seconds = seconds
        variables = {k: v for k, v in inherited().items() if "PYTHON" in k}
        self.setting = fingerprint(
            dependencies.installed_versions(),
            dependencies.library_edits(),
            dependencies.code_digests("_entry", "_execution"),
            variables,
            seconds,
        )

    def key(self, program: Program, path: Path) -> str:
        return fingerprint(path, program.steps)

    def save(self, name: str, key: str, run: Run) -> None:
        body = json.dumps([self.setting, key, vars(replace(run, notices=[]))])
        blobs.write_whole(self._path(name), f"{fingerprint(body)}\n{body}".encode())

    def load(self, name: str, key: str | None = None) -> Run | None:
        """The entry's run in this setting, and for this program if `key` is given."""
        try:
            stamp, _, body = self._path(name).read_bytes().decode().partition("\n")
        except (OSError, UnicodeDecodeError):
            return None
        if stamp != fingerprint(body):
            return None
        setting, its_key, fields = json.loads(body)
        found = setting == self.setting and key in (None, its_key)
        return replace(Run(**fields), stamp=stamp) if found else None

    def prune(self, kept: Mapping[str, Run | None]) -> None:
        """Remove all that is not of these runs, which are given by their entries."""
        stored = (p for run in kept.values() if run for p in run.downloads.values())
        for path in set(self.runs.glob("*.json")) - set(map(self._path, kept)):
            path.unlink()
        used = {path.partition("/")[0] for path in stored}
        for folder in self.blobs.glob("*"):
            if folder.name not in used:
                shutil.rmtree(folder, ignore_errors=True)

    def _path(self, name: str) -> Path:
        return self.runs / f"{fingerprint(name)[:24]}.json"


class Freshness:
    """Judges by the files as they are when each is first asked about."""

    def __init__(self, store: Store) -> None:
        self.digest = cache(dependencies.digest)
        self._is_intact = cache(lambda path: blobs.is_intact(store.blobs, path))

    def of_files(self, files: dict[str, str]) -> bool:
        return all(self.digest(path) == digest for path, digest in files.items())

    def of_run(self, run: Run) -> bool:
        intact = map(self._is_intact, run.downloads.values())
        return not run.doubt and self.of_files(run.files) and all(intact)
