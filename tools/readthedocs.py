"""Runs the steps that Read the Docs takes for .readthedocs.yaml, on a copy."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import yaml

URL = "https://example.org/en/latest/"
UNTRACKED = shutil.ignore_patterns(
    ".*", "_build", "build", "dist", "__pycache__", "node_modules"
)

settings = yaml.safe_load(Path(".readthedocs.yaml").read_text())
with tempfile.TemporaryDirectory() as folder:
    checkout = Path(shutil.copytree(".", Path(folder, "checkout"), ignore=UNTRACKED))
    site, book = (checkout / "_readthedocs" / name for name in ("html", "pdf"))
    os.environ["READTHEDOCS_CANONICAL_URL"] = URL
    for job in "install", "pre_build":
        for step in settings["build"]["jobs"][job]:
            subprocess.run(step, shell=True, cwd=checkout, check=True)
    began = time.perf_counter()
    conf = checkout / settings["sphinx"]["configuration"]
    strict = ["-W", "--keep-going"] * settings["sphinx"]["fail_on_warning"]
    for builder, output in ("html", site), ("latex", book):
        options = ["-qT", *strict, "-b", builder, "-d", "_build/doctrees"]
        command = ["python", "-m", "sphinx", *options, "-D", "language=en", ".", output]
        subprocess.run(command, cwd=conf.parent, check=True)
    latexmk = [
        "latexmk",
        "-r",
        "latexmkrc",
        "-pdf",
        "-f",
        "-dvi-",
        "-ps-",
        "-jobname=x",
    ]
    quiet = {"check": True, "stdout": subprocess.DEVNULL}
    subprocess.run([*latexmk, "-interaction=nonstopmode"], cwd=book, **quiet)
    if f"{URL}terms/logloss.html" not in (site / "sitemap.xml").read_text():
        raise SystemExit("the sitemap does not use the canonical URL")
    if "/_/downloads/en/latest/pdf/" not in (site / "index.html").read_text():
        raise SystemExit("the site does not link to the book")
    size, seconds = (book / "x.pdf").stat().st_size, time.perf_counter() - began
    print(f"built the site and a book of {size:,} bytes, in {seconds:.0f} s")
