import argparse
import os
import platform
import shutil
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

from glossary_demos._execution.dependencies import PACKAGE
from glossary_demos.runtime import is_fetched
from tools.bench import reader, sites
from tools.bench.timing import build, floor, kernels, leftovers, medians

PARALLEL = "-j", "auto"
_edits = count()
EDITS = {
    "code": lambda text: f"{text}\n```{{code-cell}}\nx = 1\n```\n",
    "prose": lambda text: f"{text}\nA sentence{next(_edits)}.\n",
    "definition": lambda text: sites.redefined(text, f"In sense {next(_edits)}:"),
}


def report(title, times):
    print(f"{title}: ours {times['ours']:.2f} s", flush=True)
    for name, seconds in list(times.items())[1:]:
        ratio = seconds / times["ours"]
        words = f"{ratio:.2f} times ours" if ratio > 1 else f"ours is {1 / ratio:.2f} x"
        print(f"  {name}: {seconds:.2f} s, {words}", flush=True)


def cold(project, *options):
    return partial(build, project, *options, cold=True)


def compare(folder, title, pages, repeats, stock=False, gallery=False):
    """Cold builds, with the limits that the cells and Sphinx itself set."""
    entries = sites.with_code(pages)
    contestants = {"ours": cold(sites.ours(folder / "ours", pages))}
    if stock:
        project = sites.stock(folder / "stock", entries)
        contestants["stock -j auto"] = cold(project, *PARALLEL)
    if gallery:
        project = sites.gallery(folder / "gallery", pages)
        contestants["sphinx-gallery"] = cold(project, *PARALLEL)
    times = medians(repeats, contestants)
    times["floor"] = floor(list(map(sites.code_of, entries.values())))
    unrun = cold(sites.unrun(folder / "unrun", pages))().seconds
    fixed = unrun / os.cpu_count() + kernels(folder / "kernels", len(entries))
    times["floor, with bare Sphinx and empty kernels"] = times["floor"] + fixed
    report(f"Cold build of {len(entries)} {title}", times)


def rebuilds(folder, pages, repeats):
    """After `compare`, whose projects it edits."""
    names = list(sites.with_code(pages))
    name, ours = names[len(names) // 2], folder / "ours"

    def after(edit, project):
        path = project / "terms" / f"{name}.md"
        path.write_text(EDITS[edit](path.read_text("utf-8")), "utf-8")
        result = build(project)
        assert result.ran in (None, [f"terms/{name}"] * (edit == "code")), result.ran
        return result

    one = sites.ours(folder / "one", sites.simple_pages(1))
    empty = sites.unrun(folder / "empty", sites.simple_pages(1))
    build(one), build(empty)
    unchanged = partial(build, ours)
    rivals = {
        "code": {"Sphinx and myst-nb, with nothing to do": partial(build, empty)},
        "prose": {"no change": unchanged},
        "definition": {"no change": unchanged},
    }
    if (folder / "stock").exists():
        rivals["code"]["stock"] = partial(after, "code", folder / "stock")
    for edit, others in rivals.items():
        times = medians(repeats + 4, {"ours": partial(after, edit, ours)} | others)
        report(f"  One entry's {edit} edited", times)
    others = {
        "one entry": partial(build, one),
        "bare Sphinx, the same pages": partial(build, folder / "unrun"),
        "bare Sphinx, one entry": partial(build, empty),
    }
    report("  No change", medians(repeats + 4, {"ours": unchanged} | others))


def real(folder, repeats):
    pages = sites.real_pages()
    compare(folder, "real entries", pages, repeats, stock=True)
    rebuilds(folder, pages, repeats)
    copy = shutil.copytree(PACKAGE, folder / "lib" / PACKAGE.name)
    env = {"PYTHONPATH": str(copy.parent)}
    build(folder / "ours", env=env)
    with (copy / "models" / "trees.py").open("a") as file:
        file.write("# edited\n")
    result = build(folder / "ours", env=env)
    print(f"  trees.py edited: {result.seconds:.2f} s, {len(result.ran)} entries ran")


def simple(folder, repeats):
    for size in 30, 200:
        pages, small = sites.simple_pages(size), size == 30
        options = {"stock": small, "gallery": True}
        compare(folder / str(size), "simple pages", pages, repeats, **options)
        rebuilds(folder / str(size), pages, repeats)


def varied(folder, repeats):
    pages = sites.simple_pages(60, sites.OTHER_PLOTS)
    compare(folder, "pages of other plots", pages, repeats, gallery=True)


def scale(folder, repeats):
    each = {}
    for size in 200, 2000:
        project = sites.ours(folder / str(size), sites.simple_pages(size))
        seconds, _, peak = build(project, cold=True, watch_memory=True)
        each[size] = seconds / size
        print(f"{size} generated entries: {seconds:.1f} s, peak {peak / 1e6:.0f} MB")
    print(f"  time per entry, 2,000 against 200: {each[2000] / each[200]:.2f}")


def phone(folder, repeats):
    site = sites.DOCS / "_build" / "html"
    if not (is_fetched() and site.exists()):
        raise SystemExit("the reader's side is timed on the site: run nox -s docs")
    reader.measure(site, repeats)


def stress(folder, repeats):
    project = sites.ours(folder / "ours", sites.real_pages())
    for number in range(20):
        build(project, "-W", *PARALLEL * (number % 2), cold=True)
        assert leftovers() == [], leftovers()
    print("20 cold builds of the real entries in a row: no hang, crash or leftover")


if __name__ == "__main__":
    usual = real, simple, varied, scale, phone
    cases = {case.__name__: case for case in (*usual, stress)}
    parser = argparse.ArgumentParser(prog="nox -s bench --")
    parser.add_argument("--cases", nargs="+", choices=cases, default=[*cases][:-1])
    parser.add_argument("--repeats", type=int, default=1)
    options = parser.parse_args()
    print(
        platform.platform(),
        f"{os.cpu_count()} cores, Python",
        platform.python_version(),
    )
    for name in options.cases:
        with tempfile.TemporaryDirectory() as folder:
            cases[name](Path(folder), options.repeats)
