"""An IPython kernel in two steps, of which only the second opens sockets or threads.

So the first, which is the slower, can come before a fork.
"""

from typing import Any

from ipykernel.compiler import XCachingCompiler
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets.config import Config


class Application(IPKernelApp):
    @classmethod
    def unconnected(cls) -> "Application":
        config = Config(
            IPKernelApp={"capture_fd_output": False},
            HistoryManager={"enabled": False},
            InteractiveShell={"xmode": "Minimal", "colors": "nocolor", "cache_size": 0},
        )
        app = cls.instance(config=config)
        ZMQInteractiveShell.instance(
            parent=app, profile_dir=app.profile_dir, compiler_class=XCachingCompiler
        )
        return app

    def connect(self, connection_file: str) -> None:
        app: Any = self
        app.connection_file = connection_file
        app.initialize()
        app.shell.kernel = app.kernel

    def parse_command_line(self, argv: object = None) -> None:
        """Take no options."""

    def load_config_file(self, *args: object, **kwargs: object) -> None:
        """Read no settings, not even the machine's."""

    def init_heartbeat(self) -> None:
        """The provisioner knows whether the process lives."""

    def init_extensions(self) -> None:
        """Load none: IPython's own would keep variables from one page to the next."""

    def init_code(self) -> None:
        """Run no start-up files."""
