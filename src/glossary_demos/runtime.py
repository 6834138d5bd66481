"""`python -m glossary_demos.runtime` fetches the Python that runs in a reader's page.

It keeps Pyodide and NumPy in a folder of the user's, where every build finds them.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

PYODIDE, NUMPY = "314.0.8", "2.6.0"
NAME = f"pyodide-{PYODIDE}-numpy-{NUMPY}"
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
_SHA256 = {
    ".tgz": "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ".whl": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
# Modules are renamed, because some servers give .mjs a type that browsers refuse.
_FROM_PYODIDE = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}
FILES = (*_FROM_PYODIDE, "numpy.zip", "LICENSES.txt")
_NOTICE = f"""\
Pyodide {PYODIDE}, unchanged: the files pyodide* and python_stdlib.zip
Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/
Source: https://github.com/pyodide/pyodide/tree/{PYODIDE}

It contains Python {_PYTHON}, Copyright (c) 2001 Python Software Foundation.
PSF License, with those of the software that it includes:
https://docs.python.org/{_PYTHON}/license.html

It is built with Emscripten, Copyright (c) 2010-2014 Emscripten authors.
MIT License, https://github.com/emscripten-core/emscripten/blob/main/LICENSE

NumPy {NUMPY}, without its tests, type stubs and C headers: numpy.zip
Its licences follow.
"""


class FetchError(Exception):
    """Why the runtime cannot be had, in one line."""


def folder() -> Path:
    """Where the runtime is kept."""
    root = os.environ.get("GLOSSARY_RUNTIME") or user_cache_path("glossary-demos")
    return Path(root, NAME).absolute()


def is_fetched() -> bool:
    return all((folder() / name).is_file() for name in FILES)


def fetch() -> None:
    """Download and verify both. A file appears in `folder` whole or not at all."""
    npm = shutil.which("npm")
    if npm is None:
        raise FetchError("npm is not installed")
    pack = [npm, "pack", f"pyodide@{PYODIDE}", "--ignore-scripts", "--fetch-retries=0"]
    download = [
        *(sys.executable, "-m", "pip", "download", f"numpy=={NUMPY}"),
        *("--no-deps", "--only-binary=:all:", "--retries=1"),
        *(f"--platform={_PLATFORM}", f"--python-version={_PYTHON}"),
    ]
    folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder().parent) as name:
        scratch = Path(name)
        with tarfile.open(_download("npm", pack, scratch, ".tgz")) as archive:
            for ours, theirs in _FROM_PYODIDE.items():
                member = archive.extractfile(f"package/{theirs}")
                assert member is not None
                (scratch / ours).write_bytes(member.read())
        _trim_numpy(_download("pip", download, scratch, ".whl"), scratch)
        for file in FILES:
            (scratch / file).replace(folder() / file)


def _download(tool: str, command: list[str], scratch: Path, suffix: str) -> Path:
    # The author's constraints are for the build's NumPy, and not for this one.
    env = os.environ | {"PIP_CONSTRAINT": os.devnull}
    try:
        result = subprocess.run(
            command, cwd=scratch, env=env, capture_output=True, timeout=600
        )
    except subprocess.TimeoutExpired:
        raise FetchError(f"{tool} did not finish in ten minutes") from None
    file = next(scratch.glob(f"*{suffix}"), None)
    if result.returncode or file is None:
        lines = result.stderr.decode(errors="replace").strip().splitlines() or [""]
        cause = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise FetchError(f"{tool} failed ({cause[:200]})")
    if sha256(file.read_bytes()).hexdigest() != _SHA256[suffix]:
        raise FetchError(f"{file.name} does not have the pinned SHA-256 hash")
    return file


def _trim_numpy(wheel: Path, target: Path) -> None:
    """Leave out the half of the wheel that no cell can use."""
    notice = _NOTICE.encode()
    with (
        zipfile.ZipFile(wheel) as whole,
        zipfile.ZipFile(target / "numpy.zip", "w") as trimmed,
    ):
        for item in whole.infolist():
            name, content = item.filename, whole.read(item)
            if ".dist-info/licenses/" in name and not item.is_dir():
                notice += f"\n==== {name} ====\n\n".encode() + content
            if "/tests/" not in name and not name.endswith((".pyi", ".h", ".a")):
                trimmed.writestr(item, content)
    (target / "LICENSES.txt").write_bytes(notice)


def main() -> int:
    parser = argparse.ArgumentParser("python -m glossary_demos.runtime")
    parser.description = "Fetch Pyodide and NumPy, so that readers can run cells."
    parser.add_argument(
        "--require", action="store_true", help="exit with 1 if they cannot be fetched"
    )
    required: bool = parser.parse_args().require
    try:
        if not is_fetched():
            fetch()
    except (FetchError, OSError) as error:
        print(f"Python for the browser is not fetched, so no Run button: {error}")
        return int(required)
    print(f"Python for the browser is in {folder()}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
