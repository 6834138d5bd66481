"""Notes the files and modules that a kernel uses, as it uses them."""

import os
import site
import sys
import sysconfig
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from traceback import walk_stack
from types import CodeType, ModuleType
from typing import Any

from glossary_demos._execution.dependencies import PACKAGE, digest

_LIBRARIES = tuple(
    f"{Path(folder).resolve()}{os.sep}"
    for folder in [
        sysconfig.get_path("stdlib"),
        site.getusersitepackages(),
        *(path for path in site.getsitepackages() if path != sys.prefix),
    ]
)
_PATH_EVENTS = {"open", "sqlite3.connect", "os.listdir", "os.scandir", "os.mkdir"}
_PATH_EVENTS |= {"os.remove", "os.rename"}
_PROCESS_EVENTS = {"subprocess.Popen", "os.fork", "os.system", "socket.getaddrinfo"}
_EVENTS = _PATH_EVENTS | _PROCESS_EVENTS


def _is_library(path: str) -> bool:
    """Installed libraries count by version, this package excepted."""
    real = os.path.realpath(path)
    return real.startswith(_LIBRARIES) and not Path(real).is_relative_to(PACKAGE)


class Tracker:
    """Hashes each file at the moment at which this process first reads it."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self.listed: set[str] = set()
        self.changed: set[str] = set()
        self.modules: dict[str, str] = {}
        self.libraries: set[str] = set()
        self.doubt = ""
        self.watching = False
        self._own_folders: tuple[str, ...] = ()

    def watch_imports(self) -> None:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] == PACKAGE.name and module.__file__:
                self._read(module.__file__)

    def watch_files(self, *except_folders: Path) -> None:
        self._own_folders = tuple(f"{folder}{os.sep}" for folder in except_folders)
        self.watching = True

        def hook(event: str, args: tuple[Any, ...]) -> None:
            """Called even for each `id(x)`, and a function is quicker than a method."""
            if event in _EVENTS and self.watching:
                self._on_event(event, args)

        sys.addaudithook(hook)

    def report(self) -> dict[str, Any]:
        self.watching = False
        sets = {n: sorted(getattr(self, n)) for n in ("listed", "changed", "libraries")}
        return sets | {
            "files": self.files,
            "modules": self.modules,
            "doubt": self.doubt,
        }

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        top = name.partition(".")[0]
        for folder in sys.path if path is None else path:  # where it may turn up later
            stem = Path(folder, name.rpartition(".")[2]).absolute()
            for candidate in f"{stem}.py", str(stem / "__init__.py"):
                if self.watching and not Path(candidate).exists():
                    self._read(candidate)
        if spec and spec.origin and not _is_library(spec.origin):
            self._read(spec.origin)
            if self.watching and top != PACKAGE.name:
                self.modules[name] = spec.origin
            if isinstance(spec.loader, SourceFileLoader):
                spec.loader = _SourceOnlyLoader(name, spec.origin)
        elif spec and self.watching and _is_on_demand():
            self.libraries.add(top)
        return spec

    def _read(self, path: str) -> None:
        if (
            path not in self.files
            and path not in self.changed
            and not _is_library(path)
        ):
            self.files[path] = ""  # hashing opens the file, and so comes back here
            self.files[path] = digest(path)

    def _on_event(self, event: str, args: tuple[Any, ...]) -> None:
        if event in _PROCESS_EVENTS:
            self.doubt = "it starts a process or uses the network"
        if event not in _PATH_EVENTS or isinstance(args[0], int):
            return
        if sys._getframe(2).f_globals.get("__name__", "").startswith("importlib"):
            return  # a search of sys.path, and `find_spec` has the modules
        path = _absolute(args[0] or ".")
        if f"{path}{os.sep}".startswith(self._own_folders) or path == os.devnull:
            return
        if event in ("os.listdir", "os.scandir"):
            if not _is_library(path):
                self.listed.add(path)
                self.doubt = "it lists a folder"
        elif event == "os.mkdir":
            if not Path(path).exists():
                self._own_folders += (f"{path}{os.sep}",)
                self._change(path)
        elif event in ("os.remove", "os.rename"):
            self._change(path, *args[1 : 1 + (event == "os.rename")])
        else:
            flags = args[2] if event == "open" else os.O_RDWR
            if not flags & (os.O_TRUNC | os.O_EXCL | os.O_WRONLY):
                special = Path(path).exists() and not Path(path).is_file()
                if special or path.startswith(("/proc/", "/sys/")):
                    self.doubt = "it reads a device, a pipe or the system's state"
                else:
                    self._read(path)
            if flags & (os.O_WRONLY | os.O_RDWR):
                self._change(path)

    def _change(self, *paths: Any) -> None:
        if own := {path for path in map(_absolute, paths) if not _is_library(path)}:
            self.changed |= own
            self.doubt = "it writes a file"


def _absolute(path: Any) -> str:
    return str(Path(os.fsdecode(path)).absolute())


def _is_on_demand() -> bool:
    """Does the page, or a call that it made, import this, and not another import?"""
    for frame, _ in walk_stack(sys._getframe(2)):
        name = frame.f_globals.get("__name__", "")
        if name == "__main__":
            return frame.f_back is not None
        if frame.f_code.co_name == "<module>" or name.startswith(PACKAGE.name):
            break
    return False


class _SourceOnlyLoader(SourceFileLoader):
    """Ignores bytecode, which misses an edit of equal length within one second."""

    def get_code(self, fullname: str) -> CodeType:
        return compiled(self.get_data(self.path), self.path)


@cache
def compiled(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)
