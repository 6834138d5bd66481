"""Downloads on disk, each in a folder named by the hash of its content."""

import os
from hashlib import sha256
from pathlib import Path

from glossary_demos._entry.payloads import Files
from glossary_demos._execution.dependencies import digest

_DIGITS = 24


def write_whole(path: Path, content: bytes) -> None:
    """Write so that no reader, and no crash, ever finds half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    draft.write_bytes(content)
    draft.replace(path)


def put(root: Path, files: Files) -> dict[str, str]:
    """Store `files`, and return the path of each from `root`."""
    paths = {name: _path(name, content) for name, content in files.items()}
    for name, path in paths.items():
        write_whole(root / path, files[name])
    return paths


def is_intact(root: Path, path: str) -> bool:
    return digest(f"{root}/{path}")[:_DIGITS] == path.partition("/")[0]


def _path(name: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()[:_DIGITS]}/{name}"
