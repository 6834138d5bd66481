"""A tiny real Sphinx project, built in a process of its own."""

import json
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import textwrap
import uuid
from pathlib import Path

from tests import sphinx_process

ROOT = Path(__file__).parents[1]
CONF = 'extensions = ["glossary_demos.sphinxext"]\n'
PASSING = 'check("one is one", 1 == 1)'
# Importing Sphinx and myst-nb is half of a small build, so builds share that.
WARM = multiprocessing.get_context("forkserver")
WARM.set_forkserver_preload(sphinx_process.LIBRARIES)


def cell(code, options=""):
    return f"```{{code-cell}}\n{options}{textwrap.dedent(code).strip()}\n```\n"


def entry(code=PASSING, *, title="thing", front="", options="", after=""):
    """Without front matter or options, `code` starts on line 7."""
    front = front and f"---\n{front}\n---\n"
    code = "from glossary_demos import *\n" + textwrap.dedent(code).strip()
    return (
        f"{front}# {title}\n\nA {title} is defined.\n\n{cell(code, options)}\n{after}"
    )


class Project:
    def __init__(self, folder, files=(), conf=""):
        self.folder = Path(folder)
        self.site = self.folder / "_build" / "html"
        self.write({"conf.py": CONF + conf, "index.md": "# Home\n", **dict(files)})

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def _request(self, options, env):
        """Every process of the build inherits a mark, by which `leftovers` finds it."""
        self.mark = uuid.uuid4().hex
        marks = {
            "PATH": os.environ["PATH"] + os.pathsep + self.mark,
            "GLOSSARY_RUNTIME": str(self.folder / "no-runtime"),
        }
        arguments = [
            "--no-color",
            "-d",
            "_build/doctrees",
            *options,
            ".",
            "_build/html",
        ]
        return arguments, {**os.environ, **marks, **env}

    def start(self, *options, env=()):
        arguments, env = self._request(options, dict(env))
        return subprocess.Popen(
            [sys.executable, "-m", "sphinx", *arguments],
            cwd=self.folder,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def build(self, *options, env=None):
        """With an `env`, even an empty one, in a new interpreter; else in a fork."""
        if env is None:
            status = self._fork(*self._request(options, {}))
        else:
            with self.start(*options, env=env) as process:
                self.log = process.communicate(timeout=900)[0]
            status = process.returncode
        assert "Traceback" not in self.log, self.log[-900:]
        return status

    def _fork(self, arguments, env):
        with tempfile.NamedTemporaryFile("r", encoding="utf-8") as log:
            request = arguments, self.folder, env, log.name
            process = WARM.Process(target=sphinx_process.build, args=request)
            process.start()
            process.join(900)
            process.kill()
            self.log = log.read()
        return process.exitcode

    def succeeds(self, *options, env=None):
        status = self.build("-W", *options, env=env)
        assert status == 0, re.findall(r".*(?:ERROR|WARNING).*", self.log) or self.log
        return self

    @property
    def ran(self):
        """The entries that the last build ran."""
        names = re.search(r"running \d+ entries:(.*)", self.log)[1].split()
        return {name.removeprefix("terms/") for name in names}

    def errors(self, name):
        """The line and the message of each error on a page, in the last build."""
        found = re.findall(rf"[/\\]{name}\.\w+:(\d+): \w+: (.*)", self.log)
        return [(int(line), message) for line, message in found]

    def read(self, path):
        return (self.site / path).read_text("utf-8")

    @property
    def terms(self):
        return {t["key"]: t for t in json.loads(self.read("terms.json"))["terms"]}

    def files(self):
        found = (path for path in self.site.rglob("*") if path.is_file())
        return {p.relative_to(self.site).as_posix(): p.read_bytes() for p in found}


def differences(one, other):
    return sorted(name for name in one | other if one.get(name) != other.get(name))


def real_site(folder):
    """Build our own dictionary, as `nox -s docs` does, into `folder`.

    GLOSSARY_TEST_SITE names a site that is built already, to test in its place.
    """
    if built := os.environ.get("GLOSSARY_TEST_SITE"):
        return Path(built).absolute()
    command = [sys.executable, "-m", "sphinx", "-qW", "-d", folder / "doctrees"]
    subprocess.run([*command, ROOT / "docs", folder / "html"], check=True)
    return folder / "html"
