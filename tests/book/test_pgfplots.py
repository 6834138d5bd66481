"""Each pgfplots file compiles with the preamble that it names, and shows its figure."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, ImageFilter

from glossary_demos import new_figure
from glossary_demos._execution.in_kernel.formats import other_formats
from glossary_demos._execution.in_kernel.pgfplots import UnsupportedError, words
from glossary_demos._execution.pdf import to_pdf
from glossary_demos.display.figures import render
from glossary_demos.display.output import session
from tests.project import real_site

# A file and its PDF, each on a page of the figure's size. A point of TeX's is smaller.
PAGES = r"""
\typeout{FIGURE %(name)s}
\setbox0\hbox{\includegraphics{%(number)d.pdf}}
\edef\corner{(\the\wd0,\the\ht0)}\pdfpagewidth\wd0 \pdfpageheight\ht0 \shipout\box0
\shipout\hbox{\scalebox{1.00375}{\input{%(number)d.tex}}}
"""
FRAME = r"\pgfresetboundingbox\path[scale=0.99626] (0,0) rectangle \corner;"
END = r"\end{tikzpicture}"


def typeset(folder, figures):
    """From (name, TeX, PDF) for each figure, its two pictures by name."""
    folder.mkdir()
    [preamble] = {"".join(re.findall(r"(?m)^%   (.*\n)", tex)) for _, tex, _ in figures}
    pages = ""
    for number, (name, tex, pdf) in enumerate(figures):
        (folder / f"{number}.tex").write_text(tex.replace(END, FRAME + END), "utf-8")
        (folder / f"{number}.pdf").write_bytes(pdf)
        pages += PAGES % {"name": name, "number": number}
    (folder / "all.tex").write_text(
        f"\\documentclass{{article}}\n{preamble}\\hoffset-1in \\voffset-1in\n"
        f"\\begin{{document}}{pages}\\end{{document}}\n"
    )
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "all.tex"]
    status = subprocess.run(command, cwd=folder, capture_output=True).returncode
    log = (folder / "all.log").read_text("latin-1")
    for part in log.split("FIGURE "):
        fault = re.search(r"(?ms)(^!|Warning|Missing character).{0,300}", part)
        assert not fault, f"{part.split()[0]}: {fault[0]}"
    assert status == 0
    # At 72 dots an inch, Poppler draws a small circle as a diamond.
    subprocess.run(["pdftoppm", "-r", "216", "all.pdf", "page"], cwd=folder, check=True)
    pictures = [
        Image.open(path).convert("RGB").reduce(3)
        for path in sorted(folder.glob("*.ppm"))
    ]
    assert len(pictures) == 2 * len(figures)
    return {name: pictures[2 * i : 2 * i + 2] for i, (name, *_) in enumerate(figures)}


def unlike(one, other):
    """The share of the page whose hue differs. Letters differ anyway, but are grey."""
    blurred = [np.array(p.filter(ImageFilter.BoxBlur(5)), float) for p in (one, other)]
    change = blurred[0] - blurred[1]
    return float(np.mean(np.ptp(change, axis=2) > 15))


LEGEND_AT_MOST = 0.02
"""TeX's letters are narrower, so the samples of a legend move."""


def test_every_download_of_the_site(tmp_path):
    downloads = real_site(tmp_path) / "downloads"
    figures = [
        (path.stem, path.read_text("utf-8"), path.with_suffix(".pdf").read_bytes())
        for path in sorted(downloads.glob("[!_]*/*.tex"))
    ]
    assert len(figures) >= 0.9 * len(list(downloads.glob("*/*.dark.svg"))) > 0
    count = min(os.cpu_count(), len(figures))
    with ThreadPoolExecutor(count) as pool:
        batches = pool.map(
            lambda i: typeset(tmp_path / str(i), figures[i::count]), range(count)
        )
    shares = {name: unlike(*pair) for batch in batches for name, pair in batch.items()}
    assert {name: x for name, x in shares.items() if x > LEGEND_AT_MOST} == {}


def is_known(char):
    try:
        return char.isprintable() and bool(words.to_tex(char))
    except UnsupportedError:
        return False


KINDS = {
    "bars": "ax.bar(['a', 'b'], [1e3, 1e-9], log=True)",
    "band": "ax.fill_between(x, 0, np.exp(x**4)); ax.set_ylim(0, 9)",
    "steep": "ax.plot([0, 1], [0, 1e9], lw=20); ax.set(ylim=(0, 1), xlim=(0, 2e-9))",
    "errors": "ax.errorbar(x, x, 0.4, 0.2, fmt='o', capsize=3, mfc='none', ms=12)",
    "image": "fig.colorbar(ax.imshow(z))",
    "contours": "ax.contourf(z); ax.clabel(ax.contour(z))",
    "arrows": "ax.quiver(z, z.T, color='r', width=0.03)",
    "scatter": "ax.scatter(x, x, c=x, s=200 * x, marker='^', cmap='cool')",
    "twins": "ax.plot(x, lw=9); ax.twinx().semilogy(x, 'r', lw=9); ax.invert_xaxis()",
    "inset": "ax.fill(x, x**2); ax.inset_axes([0.5, 0.2, 0.4, 0.4]).fill(x, x**3, 'r')",
    "most points": "ax.scatter(*rng.random((2, 5900)), marker='*')",
    "pie": "ax.pie([1, 2, 3], autopct='%d%%')",
}


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    figures = []
    for name, code in KINDS.items():
        fig, ax = new_figure()
        rng = np.random.default_rng(0)
        x, z = np.linspace(0.1, 3, 9), rng.random((5, 5))
        exec(code, {"np": np, "rng": rng, "fig": fig, "ax": ax, "x": x, "z": z})
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(session, "other_formats", other_formats)
            files = render(fig, "f", "", "")[1]
        figures.append((name, files["f.tex"].decode(), to_pdf(files["f.svg"])))
    _, tex, pdf = figures[1]
    figures.append(("lost", tex.replace("fill=c0072B2", "fill=none"), pdf))
    labels = [*filter(is_known, map(chr, range(sys.maxunicode // 8)))]
    labels += [f"$x_\\{name}$" for name in words.SYMBOLS]
    labels += [r"$x_\mathbb{R}^°$", r"$\operatorname{f}^\mathrm{T}\text{a b}$"]
    labels += [
        r"$\mathbb{E}\left[\frac{\hat{y}}{\sqrt{2}}\right]$",
        "a\n[b]",
        "\nw₁₂ ŷ",
    ]
    nodes = "".join(f"\\node[align=left] {{{words.to_tex(x)}}};\n" for x in labels)
    figures.append(("labels", tex.replace(END, nodes + END), pdf))
    return typeset(tmp_path_factory.mktemp("kinds") / "tex", figures)


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_of_plot_looks_like_its_pdf(kinds, name):
    picture = kinds[name][0]
    assert unlike(picture, Image.new("RGB", picture.size, "white")) > 0.03
    assert unlike(*kinds[name]) < 0.01


def test_the_comparison_notices_a_lost_band(kinds):
    assert unlike(*kinds["lost"]) > LEGEND_AT_MOST


def test_no_figure_of_ours_is_cut_off_at_its_edge(tmp_path):
    cut = []
    for path in sorted(real_site(tmp_path).glob("downloads/*/*.pdf")):
        command = [
            "pdftoppm",
            "-gray",
            "-r",
            "100",
            "-singlefile",
            path,
            tmp_path / "f",
        ]
        subprocess.run(command, check=True)
        with Image.open(tmp_path / "f.pgm") as picture:
            ink = np.array(picture) < 200
        cut += [path.name] * bool(ink[[0, -1]].any() or ink[:, [0, -1]].any())
    assert cut == []
