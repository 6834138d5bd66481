"""Two ways to get a kernel, as jupyter_client provisioners: fork it, or launch it."""

import asyncio
import json
import math
import os
import select
import signal
import socket
import subprocess
import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from traitlets import Unicode
from zmq import RECONNECT_IVL
from zmq.asyncio import Context

from glossary_demos._execution.launch.environment import command, environment


class _Client(AsyncKernelClient):
    """Opens only the two channels that a run uses."""

    def __init__(self, **options: Any) -> None:
        super().__init__(context=Context.instance(), **options)

    def start_channels(self, *args: bool, **kwargs: bool) -> None:
        super().start_channels(stdin=False, hb=False, control=False)

    def stop_channels(self) -> None:
        self.shell_channel.stop()
        self.iopub_channel.stop()

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """A kernel greets each subscriber, and from then on no output is lost.

        The stock client would spend 0.2 s more on draining its messages.
        """
        channel: Any = self.iopub_channel
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while await self.is_alive():
            with suppress(Empty):
                await channel.get_msg(
                    timeout=min(1, max(deadline - time.monotonic(), 0))
                )
                return
            if time.monotonic() >= deadline:
                raise RuntimeError(f"it did not answer within {timeout} s")
        raise RuntimeError("it died while starting")


class LaunchProvisioner(LocalProvisioner):
    """The stock launch, in a clean environment. Works on every system."""

    scratch = Unicode(config=True)

    async def pre_launch(self, **kwargs: Any) -> dict[str, Any]:
        manager: Any = self.parent
        manager.client_factory, manager.context = _Client, Context.instance()
        stem = str(Path(self.scratch, uuid.uuid4().hex[:8]))
        manager.connection_file = f"{stem}.json"
        if os.name == "posix":  # parallel kernels race for TCP ports
            manager.transport, manager.ip, manager.cache_ports = "ipc", stem, False
            # A socket that connects too early would try again only after 0.1 to 0.2 s.
            manager.context.setsockopt(RECONNECT_IVL, 2)
        kwargs["env"] = environment(Path(self.scratch))
        return await super().pre_launch(**kwargs)

    async def launch_kernel(
        self, cmd: list[str], **kwargs: Any
    ) -> KernelConnectionInfo:
        line = command(f"launch(*{self._request(kwargs)!r})")
        kwargs |= {"cwd": self.scratch, "stdout": subprocess.DEVNULL}
        info = await super().launch_kernel(line, **kwargs)
        self._mark().touch()
        return info

    async def cleanup(self, restart: bool = False) -> None:
        self._mark().unlink(missing_ok=True)
        await super().cleanup(restart)

    def _mark(self) -> Path:
        """Lets the build end the kernel, should this process be killed first."""
        return Path(self.scratch, f"{self.pid}.pid")

    async def shutdown_requested(self, restart: bool = False) -> None:
        """A kernel has nothing to save, so do not wait for it to agree."""
        await self.kill()
        await self.wait()

    def _request(self, kwargs: dict[str, Any]) -> list[str]:
        manager: Any = self.parent
        return [manager.connection_file, str(kwargs["cwd"])]


class ForkProvisioner(LaunchProvisioner):
    """Asks the warm server for a fork. The open connection is the kernel's life."""

    _connection: socket.socket | None = None
    _told = b""

    @property
    def has_process(self) -> bool:
        return self._connection is not None

    async def launch_kernel(
        self, cmd: list[str], **kwargs: Any
    ) -> KernelConnectionInfo:
        self._connection, self._told = socket.socket(socket.AF_UNIX), b""
        self._connection.connect(str(Path(self.scratch, "server")))
        self._connection.sendall(json.dumps(self._request(kwargs)).encode() + b"\n")
        return self.connection_info

    async def poll(self) -> int | None:
        while self._connection and select.select([self._connection], [], [], 0)[0]:
            try:
                news = self._connection.recv(64)
            except OSError:
                news = b""
            self._told += news
            if not news:
                self._connection.close()
                self._connection = None
                if self._told.count(b"\n") == 1:  # the server died, so cannot end it
                    with suppress(ProcessLookupError):
                        os.killpg(int(self._told), signal.SIGKILL)
        numbers = [int(line) for line in self._told.split(b"\n")[:-1]]
        self.pid = self.pgid = numbers[0] if numbers else None
        if self._connection:
            return None
        return numbers[1] if numbers[1:] else 1

    async def wait(self) -> int | None:
        while (status := await self.poll()) is None:
            assert self._connection
            select.select([self._connection], [], [], 0.1)  # a worker has no other task
            await asyncio.sleep(0)
        return status

    async def send_signal(self, signum: int) -> None:
        if await self.poll() is None and self.pgid:
            with suppress(ProcessLookupError):
                os.killpg(self.pgid, signum)

    async def kill(self, restart: bool = False) -> None:
        if self._connection is not None:
            with suppress(OSError):
                self._connection.shutdown(socket.SHUT_WR)

    async def terminate(self, restart: bool = False) -> None:
        await self.send_signal(signal.SIGTERM)

    async def cleanup(self, restart: bool = False) -> None:
        await self.kill()
        await self.wait()
