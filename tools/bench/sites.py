"""The same pages as a project for this extension, stock myst-nb or sphinx-gallery."""

import os
import re
import shutil

from glossary_demos._entry.page import read_page
from tools.entry import TERMS, entry_texts

DOCS = TERMS.parent
THEME = 'html_theme = "sphinx_book_theme"\nexclude_patterns = ["_build"]\n'
KERNEL = "---\nfile_format: mystnb\nkernelspec: {name: python3}\n---\n"
PLOTS = [
    "ax.plot(np.cumsum(x))",
    "ax.scatter(x[:-1], x[1:])",
    "ax.hist(x, bins=20)",
    "ax.bar(range(12), x[:12])",
    "ax.contourf(np.outer(x[:20].cumsum(), x[20:40].cumsum()))",
    "ax.semilogy(np.sort(np.abs(x)))",
]
# The build was never profiled on these.
OTHER_PLOTS = [
    "fig.colorbar(ax.imshow(np.corrcoef(x.reshape(20, 10))))",
    "ax.boxplot(x.reshape(-1, 5))",
    "ax.errorbar(range(9), x[:9], np.abs(x[9:18]), label=r'$\\mu$')\nax.legend()",
    "ax.pie(np.abs(x[:5]), labels=list('abcde'))",
    "ax.quiver(x[:100].reshape(10, 10), x[100:].reshape(10, 10))",
    "ax.stackplot(range(50), np.abs(x.reshape(4, 50)))",
    "ax.hexbin(x[:-1], x[1:], gridsize=12)",
    "ax.violinplot(x.reshape(-1, 4))\nprint(x[:8].round(2))",
    "ax.step(range(30), x[:30])\nax.twinx().plot(x[:30].cumsum())",
    "ax.remove()\nax = fig.add_subplot(projection='3d')\n"
    "ax.plot(*x[:90].reshape(3, -1))",
]
SIMPLE = """---
topic: Topic {topic}
---
# plot {n}

Plot {n} draws some random numbers, much as {{term}}`plot {before}` does.

Their mean is $\\frac{{1}}{{m}} \\sum_r x_r$, and {{term}}`plot 0` comes first.

```{{code-cell}}
import matplotlib.pyplot as plt
import numpy as np
from glossary_demos import check

x = np.random.default_rng({n}).normal(size=200)
check.close("the deviations cancel", (x - x.mean()).sum(), 0)
```

```{{code-cell}}
fig, ax = plt.subplots()
{plot}
ax.set(xlabel="x", ylabel="y", title="Plot {n}")
plt.show()
```
"""


def real_pages():
    return entry_texts() | entry_texts(code=False)


def simple_pages(count, plots=PLOTS):
    return {
        f"plot-{n}": SIMPLE.format(
            n=n, before=max(n - 1, 0), topic=n % 8, plot=plots[n % len(plots)]
        )
        for n in range(count)
    }


def redefined(text, words):
    """With `words` put before the page's first paragraph."""
    return re.sub(r"(?m)^(# .*\n\n)", rf"\1{words} ", text, count=1)


def with_code(pages):
    return {name: text for name, text in pages.items() if "{code-cell}" in text}


def _write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def _index(*pages):
    return "# Home\n\n```{toctree}\n:glob:\n" + "\n".join(pages) + "\n```\n"


def ours(folder, pages):
    files = {f"terms/{name}.md": text for name, text in pages.items()}
    conf = (DOCS / "conf.py").read_text() + "\ndel extensions[1:], glossary_courses\n"
    _write(folder, files | {"conf.py": conf, "index.md": _index("background")})
    for path in [DOCS / "background.md", DOCS / "dictionary.toml", *DOCS.glob("*.bib")]:
        shutil.copy(path, folder)
    return folder


def _plain(text):
    """Without the roles that only this extension has. Stock is spared that work."""
    text = re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.DOTALL)
    text = re.sub(r"\{(?:cite|eval|term)\}`", "`", text)
    return re.sub(r"\{(answer|implementation)\}", "{note}", text)


def stock(folder, pages, more="", listed="terms/*"):
    files = {
        f"terms/{name}.md": KERNEL * ("{code-cell}" in text) + _plain(text)
        for name, text in pages.items()
    }
    conf = (
        f'{THEME}extensions = ["myst_nb"]\n'
        'myst_enable_extensions = ["colon_fence", "dollarmath"]\n'
        "nb_execution_in_temp = nb_execution_raise_on_error = True\n"
        f"{more}"
    )
    shutil.copy(DOCS / "background.md", _write(folder, files))
    return _write(folder, {"conf.py": conf, "index.md": _index("background", listed)})


def unrun(folder, pages):
    """The least that Sphinx and myst-nb do: no cell runs, and the theme is bare."""
    more = 'nb_execution_mode, html_theme = "off", "basic"\n'
    return stock(folder, pages, more, listed="")


def code_of(text):
    return [cell.source for cell in read_page(text).code]


def _example(name, text):
    docstring = f'"""\n{name}\n{"=" * len(name)}\n\nA plot.\n"""\n'
    return docstring + "\n\n# %%\n".join(code_of(text))


def gallery(folder, pages):
    files = {
        f"examples/{name}.py": _example(name, text) for name, text in pages.items()
    }
    options = {"examples_dirs": "examples", "gallery_dirs": "_gallery"}
    options["parallel"] = os.cpu_count()
    files["conf.py"] = (
        f'{THEME}exclude_patterns.append("examples")\n'
        f'extensions = ["sphinx_gallery.gen_gallery"]\n'
        f"sphinx_gallery_conf = {options}\n"
    )
    files["examples/GALLERY_HEADER.rst"] = "Plots\n=====\n"
    files["index.rst"] = "Home\n====\n\n.. toctree::\n\n   _gallery/index\n"
    return _write(folder, files)
