"""ipykernel's kernel, made in two steps, of which only the second opens sockets.

So the first, which is the slower, can come before a fork. ipykernel's application
would also read the user's settings, and start threads for a debugger and subshells.
"""

import asyncio
import logging
import os
import signal
import sys
from contextlib import suppress
from typing import Any, NoReturn

import zmq
from ipykernel import iostream
from ipykernel.ipkernel import IPythonKernel
from IPython.core.async_helpers import get_asyncio_loop
from jupyter_client.connect import ConnectionFileMixin
from jupyter_client.session import Session
from traitlets.config import Config
from zmq.eventloop.zmqstream import ZMQStream


class Kernel:
    def __init__(self) -> None:
        shell = {"xmode": "Minimal", "colors": "nocolor", "cache_size": 0}
        config = Config(HistoryManager={"enabled": False}, InteractiveShell=shell)
        log = logging.Logger(__name__, logging.WARNING)  # apart from an entry's loggers
        self._kernel: Any = IPythonKernel.instance(
            config=config, session=Session(), log=log
        )
        self._address: Any = ConnectionFileMixin(session=self._kernel.session)
        self.shell: Any = self._kernel.shell

    def serve(self, connection_file: str) -> NoReturn:
        """Answer one request after another, until the process is killed."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # heeded only during a request
        _set_loop()
        requests = self._connect(connection_file)
        while True:
            request = requests.recv_multipart(copy=False)
            with suppress(StopIteration):  # with no loop running, it never suspends
                self._kernel.dispatch_shell(request).send(None)
            _set_loop()  # which `asyncio.run` unsets

    def _connect(self, connection_file: str) -> Any:
        kernel, address = self._kernel, self._address
        address.load_connection_file(connection_file)
        kernel.session.pid = os.getpid()
        self._control = self._bind(zmq.ROUTER, address.control_port)  # never read
        kernel.shell_stream = ZMQStream(self._bind(zmq.ROUTER, address.shell_port))
        outputs = self._bind(zmq.XPUB, address.iopub_port)
        streams: Any = iostream
        sender = streams.IOPubThread(outputs, pipe=True, session=kernel.session)
        sender.start()
        kernel.iopub_socket = sender.background_socket
        self.shell.displayhook.pub_socket = kernel.iopub_socket
        self.shell.display_pub.pub_socket = kernel.iopub_socket
        sys.stdout = streams.OutStream(kernel.session, sender, "stdout", watchfd=False)
        return kernel.shell_stream.socket

    def _bind(self, kind: int, port: int) -> Any:
        transport, host = self._address.transport, self._address.ip
        socket: Any = zmq.Context.instance().socket(kind)
        socket.bind(f"{transport}://{host}{':' if transport == 'tcp' else '-'}{port}")
        return socket


def _set_loop() -> None:
    """IPython runs this loop for a cell that awaits."""
    asyncio.set_event_loop(get_asyncio_loop())  # type: ignore[no-untyped-call]
