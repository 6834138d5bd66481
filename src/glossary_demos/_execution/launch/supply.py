"""One build's supply of kernels: a kernelspec, and on Linux a warm server."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import weakref
from contextlib import suppress
from pathlib import Path

from glossary_demos._execution.launch.environment import command, environment, inherited

KERNEL_NAME = "glossary-demos"
# Beyond this many, the one process that hands out the work is what a build waits for.
_MOST_CPUS = 16
_RECENT_SECONDS = 5


def can_fork() -> bool:
    return sys.platform == "linux" and os.environ.get("GLOSSARY_FORK") != "0"


def cpus() -> int:
    from loky import cpu_count  # which heeds a container's quota

    return min(int(cpu_count()), _MOST_CPUS)


class Kernels:
    """Made anew for every build, so that no server holds on to yesterday's code.

    For more than one `expected` entry, the server draws a figure first. Else it does so
    before the second kernel.
    """

    def __init__(self, expected: int) -> None:
        self._made, self._variables = time.monotonic(), inherited()
        # A socket's path must be short, and a user's TMPDIR need not be.
        short = "/tmp" if os.name == "posix" and os.access("/tmp", os.W_OK) else None
        self.scratch = Path(tempfile.mkdtemp(prefix="glossary-", dir=short))
        fork = can_fork()
        server = self._start_server(expected > 1) if fork else None
        self.close = weakref.finalize(self, _close, server, self.scratch)
        provisioner = {
            "provisioner_name": "glossary-fork" if fork else "glossary-launch",
            "config": {"scratch": str(self.scratch)},
        }
        spec = {
            "argv": [sys.executable],
            "display_name": KERNEL_NAME,
            "language": "python",
            "metadata": {"kernel_provisioner": provisioner},
        }
        folder = self.scratch / "kernels" / KERNEL_NAME
        folder.mkdir(parents=True)
        (folder / "kernel.json").write_text(json.dumps(spec))
        (self.scratch / "ipython" / "profile_default").mkdir(parents=True)

    def are_recent(self) -> bool:
        """Would kernels that started now have the same code and variables?"""
        age = time.monotonic() - self._made
        return age < _RECENT_SECONDS and self._variables == inherited()

    def _start_server(self, rehearses: bool) -> subprocess.Popen[bytes]:
        # Listening starts here, so requests can queue while the server warms up.
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(self.scratch / "server"))
            listener.listen(socket.SOMAXCONN)
            return subprocess.Popen(
                command(
                    f"serve({listener.fileno()}, {str(self.scratch)!r}, {rehearses})"
                ),
                cwd=self.scratch,
                env=environment(self.scratch),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[listener.fileno()],
                start_new_session=True,
            )


def _close(server: subprocess.Popen[bytes] | None, scratch: Path) -> None:
    if server is not None:
        with server:
            server.terminate()
    for mark in scratch.glob("*.pid"):
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(int(mark.stem), signal.SIGTERM)
            else:
                os.killpg(int(mark.stem), signal.SIGKILL)
    shutil.rmtree(scratch, ignore_errors=True)
