import io
import re
from base64 import b64decode

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex, to_rgb
from matplotlib.offsetbox import DrawingArea

from glossary_demos import new_figure, publish_figure, style
from glossary_demos._execution.in_kernel.formats import other_formats
from glossary_demos._execution.in_kernel.pgfplots.words import to_tex
from glossary_demos._execution.pdf import to_pdf
from glossary_demos.display.figures import lay_out, render
from glossary_demos.display.output import session
from glossary_demos.display.svg import in_points


@pytest.fixture
def files(monkeypatch):
    """Gives the files that a build makes of a figure, by suffix."""
    monkeypatch.setattr(
        session,
        "other_formats",
        lambda f, svg: other_formats(f, svg) | {".pdf": to_pdf(svg)},
    )
    return lambda figure: {
        name.removeprefix("f"): content.decode("utf-8", "replace")
        for name, content in render(figure, "f", "", "")[1].items()
    }


def plotted(code):
    fig, ax = new_figure()
    exec(code, {"fig": fig, "ax": ax, "np": np})
    return fig


def drawn():
    figure, axes = new_figure()
    axes.plot([0, 1], [2, 3], label="50% of η²", **style.HINGE)
    axes.scatter([0.5], [2], label="a point with a long, long name", **style.NEGATIVE)
    axes.axhline(2.5)
    axes.legend(loc="center")
    return figure, axes


def test_a_script_gets_the_same_file_every_time(tmp_path):
    for name in "a", "b":
        publish_figure(drawn()[0], "plot", caption="c", alt="a")
        (tmp_path / "plot.svg").rename(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert plt.get_fignums() == []


def test_the_legend_is_inside_the_figure_and_above_the_data():
    figure, axes = drawn()
    render(figure, "plot", "", "")
    legend = figure.legends[0].get_window_extent()
    assert not axes.get_legend().get_visible()
    assert legend.y0 >= axes.get_window_extent().y1
    assert 0 <= legend.x0 < legend.x1 <= figure.bbox.width


def test_dark_mode_has_its_own_colours(files):
    made = files(drawn()[0])
    for colour in style.RED, style.INK, style.PAPER:
        assert colour in made[".svg"]
        assert colour not in made[".dark.svg"]
    paler = style.darken("fill: #000080").removeprefix("fill: ")
    assert sum(to_rgb(paler)) > 1.5


def test_alt_text_is_required():
    with pytest.raises(TypeError, match="alt text"):
        publish_figure(drawn()[0], "plot", caption="c", alt=" ")
    plt.close()


def test_series_of_one_name_share_a_legend_entry_only_if_they_look_alike():
    figure, panels = new_figure(3)
    for axes, look in zip(panels, [style.TRAIN, style.TRAIN, style.TEST], strict=True):
        axes.plot([0, 1], label="fit", **look)
    render(figure, "plot", "", "")
    assert len(figure.legends[0].texts) == 2


def test_a_figure_shown_again_has_one_legend_with_its_new_series():
    figure, axes = new_figure()
    for label in "ab":
        axes.plot([0, 1], label=label)
        render(figure, "plot", "", "")
    [legend] = figure.legends
    assert [text.get_text() for text in legend.texts] == ["a", "b"]


@pytest.mark.parametrize("layout", [None, "constrained", "tight"])
@pytest.mark.parametrize("series", [1, 40])
def test_title_legend_and_axes_do_not_overlap(layout, series):
    figure, axes = new_figure(layout=layout)
    title = figure.suptitle("Title")
    axes.plot(np.eye(series), label=[f"series {i}" for i in range(series)])
    render(figure, "plot", "", "")
    with in_points(figure):
        boxes = [
            x.get_window_extent().frozen() for x in (axes, figure.legends[0], title)
        ]
    assert boxes[0].y1 <= boxes[1].y0 < boxes[1].y1 <= boxes[2].y0
    assert boxes[0].height > 72


def test_a_legend_keeps_every_part_of_its_samples():
    bars = plotted("ax.errorbar(0, 0, 1, fmt='o', label='a'); ax.legend()")
    pair = plotted("ax.legend([tuple(ax.plot(0, 0, 'o', 0, 0, '-'))], ['both'])")
    for figure in bars, pair:
        render(figure, "plot", "", "")
    [sample] = bars.legends[0].findobj(DrawingArea)
    assert len(sample.get_children()) > 1
    assert pair.axes[0].get_legend().get_visible()
    assert not pair.legends


def test_the_authors_settings_survive_a_new_figure():
    with plt.rc_context({"font.family": "serif", "font.size": 7}):
        figure, axes = new_figure()
    label = axes.xaxis.label
    assert (label.get_fontfamily(), label.get_fontsize()) == (["serif"], 7)
    plt.close(figure)


@pytest.mark.filterwarnings("error")
def test_a_character_that_the_font_lacks_comes_from_another():
    figure = plotted("ax.bar(['⟰'], [1], label='⟰'); ax.set_title('⨌ ⌓')")
    svg = render(figure, "f", "", "")[1]["f.svg"]
    assert len(figure.axes[0].title.get_fontfamily()) > 1
    assert b"LastResort" not in svg


def pixel(svg):
    png = b64decode(re.search(r'base64,([^"]*)', svg)[1].replace("&#10;", ""))
    return to_hex(plt.imread(io.BytesIO(png))[9, 9])


def test_dark_mode_recolours_an_image_as_it_does_a_fill_but_not_a_photograph(files):
    made = files(plotted("ax.imshow([[0, 1]])"))
    light, dark = pixel(made[".svg"]), pixel(made[".dark.svg"])
    assert sum(to_rgb(dark)) < 1 < 2.5 < sum(to_rgb(light))
    assert style.darken(f"fill: {light}") == f"fill: {dark}"
    made = files(plotted("ax.imshow([[[255, 240, 200]]])"))
    assert pixel(made[".svg"]) == pixel(made[".dark.svg"]) == "#fff0c8"


def test_the_pdf_is_a_vector_picture_of_the_figures_size_without_fonts_or_dates(files):
    pdf = files(drawn()[0])[".pdf"]
    assert pdf.startswith("%PDF-1.5")
    assert re.search(r"/MediaBox ?\[0 0 302.4\d* 230.4\d*\]", pdf)
    assert not re.search("/Font|/Image\\b|Date", pdf)


@pytest.mark.parametrize("scale", ["linear", "log"])
@pytest.mark.parametrize("call", ["plot", "scatter", "hollow"])
def test_pgfplots_keeps_every_digit(files, scale, call):
    figure, axes = new_figure()
    x, y = np.random.default_rng(0).lognormal(size=(2, 20))
    if call == "hollow":
        axes.scatter(x, y, facecolors="none", edgecolors="red")
    else:
        getattr(axes, call)(x, y)
    axes.set_yscale(scale)
    [table] = re.findall(r"(?s)table \{\nx y\n(.*?)\}", files(figure)[".tex"])
    assert np.array_equal(np.loadtxt(io.StringIO(table)).T, [x, y])


def test_pgfplots_has_each_legend_entry_once_and_hollow_markers(files):
    figure, panels = new_figure(2)
    for axes in panels:
        axes.plot([0, 1], "o-", mfc="none", label="fit")
    tex = files(figure)[".tex"]
    assert (tex.count(r"\addlegendentry"), tex.count("mark=o,")) == (1, 2)


def test_pgfplots_keeps_categories_bars_and_each_points_colour(files):
    code = "ax.scatter(['a', 'b'], [1, 2], c=['#ff0000', '#0000ff']); ax.bar('a', 0.3)"
    tex = files(plotted(code))[".tex"]
    assert "xticklabels={{a},{b}}" in tex
    assert re.search(r"fill=cFF0000.*\nx y\n0.0 1.0\n\}", tex)
    assert re.search(r"fill=c0000FF.*\nx y\n1.0 2.0\n\}", tex)
    assert "(axis cs:0.4,0.3) -- (axis cs:-0.4,0.3)" in tex


@pytest.mark.parametrize(
    ("label", "tex"),
    [
        ("50% of η²", r"50\% of ${\eta}$$^{2}$"),
        ("w₁₂ < 3", "w$_{12}$ ${<}$ 3"),
        (r"\$5 -- $\mathbb{E}[α]$", r"\$5 -{}- $\mathbb{E}[\alpha ]$"),
        ("$5", r"\$5"),
    ],
)
def test_labels_as_tex(label, tex):
    assert to_tex(label) == tex


@pytest.mark.parametrize(
    "code",
    [
        "ax.bar(0, 1, hatch='/')",
        "ax.imshow(np.eye(3), interpolation='bilinear')",
        "ax.imshow(np.eye(99))",
        "ax.pcolormesh(np.eye(3), shading='gouraud')",
        "ax.scatter(*np.ones((2, 20_000)))",
        "ax.table([[1]])",
        "ax.set_yscale('symlog')",
        "ax.plot([1e9, 1e9 + 1])",
        "ax.spines['left'].set_position('center')",
        "ax.set_title('жук')",
        r"ax.set_title(r'$\mathscr{L}$')",
        "ax.plot([0, 1])[0].set_clip_path(ax.fill([0, 1, 1], [0, 0, 1])[0])",
        "fig.add_subplot(projection='polar')",
        "fig.add_subplot(projection='3d')",
    ],
)
def test_what_pgfplots_would_lose_has_no_file_but_has_the_others(files, code):
    assert set(files(plotted(code))) == {".svg", ".dark.svg", ".pdf"}


@pytest.mark.parametrize("height", np.arange(18, 40, 2) / 10)
def test_no_label_is_cut_off_when_the_layout_changes_the_ticks(height):
    fig, ax = new_figure(height=height)
    ax.plot([0, 1], [0, 1], label="a line")
    ax.set(xlabel="x", ylabel="y", ylim=(-1, 0.9))
    lay_out(fig)
    with in_points(fig):
        assert ax.get_tightbbox().x0 >= 0
    plt.close(fig)
