"""Forks a process for each connection, which lives no longer than the connection.

So however a build ends, even by SIGKILL, its kernels and their children end too. The
connection is told two numbers, a line each: the process's id, and its exit status.
"""

import json
import os
import select
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

_SIGNALS = signal.SIGCHLD, signal.SIGTERM


class Server:
    """Calls `prepare()` before each fork, and `run(request)` in it."""

    def __init__(
        self, descriptor: int, prepare: Callable[[], None], run: Callable[[Any], None]
    ) -> None:
        self._listener = socket.socket(fileno=descriptor)
        self._prepare, self._run = prepare, run
        self._signals, self._bell = socket.socketpair()
        self._connections: dict[int, socket.socket] = {}
        self._doomed: set[int] = set()

    def serve(self) -> None:
        """Until stdin closes or SIGTERM comes. Then every fork is killed."""
        self._bell.setblocking(False)
        signal.set_wakeup_fd(self._bell.fileno())
        for number in _SIGNALS:
            signal.signal(number, lambda *_: None)
        try:
            while self._attend():
                pass
        finally:
            signal.set_wakeup_fd(-1)
            for pid in self._connections:
                _kill(pid)

    def _attend(self) -> bool:
        live = {
            c: pid for pid, c in self._connections.items() if pid not in self._doomed
        }
        sources: list[Any] = [sys.stdin, self._signals, self._listener, *live]
        ready = select.select(sources, [], [])[0]
        heard = self._signals.recv(4096) if self._signals in ready else b""
        if sys.stdin in ready or signal.SIGTERM in heard:
            return False
        for pid in (live[source] for source in ready if source in live):  # hung up
            self._doomed.add(pid)
            _kill(pid)
        for pid in [*self._connections] if heard else ():
            if os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                self._bury(pid)
        if self._listener in ready:
            self._fork(self._listener.accept()[0])
        return True

    def _fork(self, connection: socket.socket) -> None:
        request = b""
        with suppress(OSError), connection.makefile("rb") as stream:
            request = stream.readline()
        if not request:
            return connection.close()
        self._prepare()
        if (pid := os.fork()) == 0:
            self._become_kernel(connection, request)
        with suppress(OSError):  # the fork does the same; whichever comes first
            os.setpgid(pid, pid)
        self._connections[pid] = connection
        _tell(connection, pid)

    def _become_kernel(self, connection: socket.socket, request: bytes) -> NoReturn:
        try:
            os.setpgid(0, 0)
            signal.set_wakeup_fd(-1)
            for number in _SIGNALS:
                signal.signal(number, signal.SIG_DFL)
            own = self._listener, self._signals, self._bell, connection
            for inherited in *own, *self._connections.values():
                inherited.close()
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            self._run(json.loads(request))
        except Exception:
            traceback.print_exc(file=sys.__stderr__)
        finally:
            os._exit(1)

    def _bury(self, pid: int) -> None:
        """Its children are killed first, while no other process can take its id."""
        _kill(pid)
        self._doomed.discard(pid)
        with self._connections.pop(pid) as connection:
            _tell(connection, os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


def _kill(group: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(group, signal.SIGKILL)


def _tell(connection: socket.socket, number: int) -> None:
    with suppress(OSError):
        connection.sendall(b"%d\n" % number)
