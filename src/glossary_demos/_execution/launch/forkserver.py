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
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn


def serve(descriptor: int, run: Callable[[Any], None]) -> None:
    """Call `run(request)` in a fork for each connection, until stdin closes."""
    listener = socket.socket(fileno=descriptor)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while sys.stdin not in select.select([sys.stdin, listener], [], [])[0]:
        with listener.accept()[0] as connection:
            if os.fork() == 0:
                listener.close()
                _exit_after(_supervise, connection, run)


def _supervise(connection: socket.socket, run: Callable[[Any], None]) -> None:
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with connection.makefile() as stream:
        request = stream.readline()
    if not request:
        return
    if (pid := os.fork()) == 0:
        os.setpgid(0, 0)
        connection.close()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        _exit_after(run, json.loads(request))
    os.setpgid(pid, pid)

    def tell(number: int) -> None:
        with suppress(OSError):
            connection.sendall(b"%d\n" % number)

    def kill_on_hangup() -> None:
        with suppress(OSError):
            connection.recv(1)
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)

    tell(pid)
    threading.Thread(target=kill_on_hangup, daemon=True).start()
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    os.killpg(pid, signal.SIGKILL)
    tell(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


def _exit_after(function: Callable[..., None], *args: Any) -> NoReturn:
    try:
        function(*args)
        os._exit(0)
    except Exception:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(1)
