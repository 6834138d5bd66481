"""Sliders: their checks, their rules, and that a frame is what Matplotlib draws."""

import csv
import gzip
import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
import typst
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.patches import Circle

from glossary_demos import check, new_figure, publish_slider, publish_table, style
from glossary_demos.display import figures
from glossary_demos.display.frames import FrameError
from glossary_demos.display.output import CheckFailed, session

X = np.linspace(0, 4, 21)
GRID = np.add.outer(X, X)
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def slide(monkeypatch):
    """Publish `frame(ax, value)` over `still(ax)`, and give payloads and files."""
    shown, files = [], {}

    def show(payload, more):
        shown.append(payload)
        files.update(more)

    def publish(frame, values=(1, 2, 3), still=lambda ax: None, rows=1, **options):
        fig, ax = new_figure(rows)
        still(ax)
        options |= {"label": "k", "caption": "Caption.", "alt": "Alt."}
        publish_slider(fig, "s", lambda k: frame(ax, k), values, **options)
        return shown, files

    monkeypatch.setattr(session, "show", show)
    yield publish
    plt.close("all")


def drawing(draw):
    return lambda ax, k: [draw(ax, k), None][1]


line = drawing(lambda ax, k: ax.plot([0, 1]))


def sheet(files, name="s.frames.js"):
    return json.loads(files[name].decode().partition("=")[2].rstrip(";\n"))


def only_frame(text, number):
    """What the page's script makes of all the frames."""
    root = ElementTree.fromstring(text)
    for group in root.findall(".//*[@data-frame]"):
        root.extend(group.findall(f".//{SVG}defs"))
        if group.get("data-frame") != str(number):
            group.clear()
    ElementTree.register_namespace("", SVG[1:-1])
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    return ElementTree.tostring(root)


def pixels(svg):
    page = b"#set page(width: auto, height: auto, margin: 0pt)\n"
    png = typst.compile(
        page + b"#image(bytes(sys.inputs.svg))",
        sys_inputs={"svg": svg.decode()},
        font_paths=typst.Fonts(False, False),
        format="png",
    )
    return plt.imread(io.BytesIO(png))


def unlike(one, other):
    """The number of pixels that differ by more than a step of anti-aliasing, ¼."""
    return np.sum(np.abs(pixels(one) - pixels(other)).max(axis=-1) > 0.3)


def backdrop(axes):
    for ax in axes:
        ax.plot(X, X, color=style.INK, linewidth=8, label="still")
        ax.scatter(X, 4 - X, color=style.GOLD, s=150, zorder=3)
        ax.set(xlim=(0, 4), ylim=(0, 4))
    axes[0].inset_axes([0.6, 0.1, 0.3, 0.3]).set(xlim=(0, 4), ylim=(0, 4))
    axes[1].figure.colorbar(ScalarMappable(Normalize(0, 9)), ax=axes[1])


def marks(axes, k):
    top, low = axes
    top.plot(X, k * X, "o-", color=style.RED, label="moves")
    top.fill_between(X, k, color=style.GREEN, alpha=0.4, hatch="//")
    top.annotate(f"$k^{k}$", (k, 1), (1, 3), arrowprops={"arrowstyle": "->"})
    top.child_axes[0].axhline(k, color=style.RED)
    low.bar([1, 2], [k, 5], color=style.BLUE, label="bars")
    low.scatter([k], [k], color=style.PINK, s=400)
    low.errorbar([3], [k], 0.5, color=style.RED, capsize=3)
    low.add_patch(Circle((k, 4), 1, color=style.GREEN, zorder=2.5))
    low.text(k, 3, "abc"[:k])


def fields(axes, k):
    top, low = axes
    top.contourf(X, X, GRID / k, levels=[0, 1, 2, 9])
    top.clabel(top.contour(X, X, GRID, levels=[k + 1], colors=style.RED))
    top.quiver([1], [1], [k], [1], scale=9)
    low.imshow(GRID / k, vmin=0, vmax=9, extent=(0, 4, 0, 2), aspect="auto")
    low.pcolormesh([0, 1, 2], [3, 4], [[k, 2 * k]], vmin=0, vmax=9, rasterized=True)


@pytest.mark.parametrize("frame", [marks, fields])
def test_each_frame_is_the_figure_that_would_be_drawn_by_itself(slide, frame):
    _, files = slide(frame, still=backdrop, rows=2, start=2)
    alone = {}
    for k in 1, 2, 3:
        fig, axes = new_figure(2)
        backdrop(axes)
        frame(axes, k)
        alone[k] = figures.render(fig, "s", "", "")[1]["s.svg"]
        assert unlike(only_frame(sheet(files), k - 1), alone[k]) == 0
    assert unlike(files["s.svg"], alone[2]) == 0
    assert unlike(alone[1], alone[2]) > 1000
    dark = style.darken(alone[3].decode()).encode()
    assert unlike(only_frame(sheet(files, "s.frames.dark.js"), 2), dark) == 0


def test_free_limits_fit_all_frames_and_set_ones_stay(slide):
    seen = []

    def frame(ax, k):
        seen.append(ax)
        ax.plot([0, k], [0, k])
        ax.add_patch(Circle((0, 0), 2 * k))

    slide(frame, still=lambda ax: ax.set_xlim(0, 1))
    assert seen[0].get_xlim() == (0, 1)
    assert seen[0].get_ylim() == pytest.approx((-6.6, 6.6))


def test_a_series_keeps_one_colour_that_the_still_part_does_not_use(slide):
    colours = []

    def frame(ax, k):
        colours.append([ax.plot([0, k])[0].get_color() for _ in "ab"])

    slide(frame, still=lambda ax: ax.scatter([0], [0]))
    assert colours == [[style.RED, style.GREEN]] * 3


def test_the_legend_has_a_label_that_the_first_frame_lacks(slide):
    frame = drawing(lambda ax, k: ax.plot([0, k], label="late" if k > 1 else None))
    assert b"<!-- late -->" in slide(frame)[1]["s.svg"]


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, k: ax.bar(["a", "b"], [k, 1], label="bars"),
        lambda ax, k: ax.barh([0, 1], [k, 1], tick_label=["a", "b"]),
        lambda ax, k: ax.hist(X * k, bins=k + 1, label="counts"),
        lambda ax, k: ax.semilogy(X + k),
        lambda ax, k: (ax.plot(X * k), ax.set(title="fixed", xlim=(0, 3))),
        lambda ax, k: ax.imshow(GRID * k, vmin=0, vmax=9, interpolation="none"),
        lambda ax, k: ax.stem([1, 2], [k, 1], label="stems"),
        lambda ax, k: ax.errorbar([1, 2], [k, 1], 0.1 * k, label="errors"),
        lambda ax, k: (ax.axvline(k), ax.axvspan(0, k), ax.vlines([k], 0, 1)),
        lambda ax, k: ax.scatter(X[: k - 1], X[: k - 1], label="none at first"),
        lambda ax, k: ax.stairs([k, 1], label="stairs"),
        lambda ax, k: ax.axline((0, 0), slope=k),
    ],
)
def test_ordinary_calls_are_accepted(slide, draw):
    def still(ax):
        ax.plot([1, 2], label="still")
        ax.scatter([1], [1], c=[1])
        ax.text(1, 1, "text")

    assert 'data-frame="2"' in sheet(slide(drawing(draw), still=still)[1])


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda ax, k: ax.lines[0].set_ydata([k, k]), "k = 1.*changes or removes a L"),
        (lambda ax, k: ax.lines[0].remove(), "changes or removes"),
        (lambda ax, k: ax.collections[0].set_offsets([[k, k]]), "changes or removes"),
        (lambda ax, k: ax.collections[0].set_sizes([k]), "changes or removes"),
        (lambda ax, k: ax.collections[0].set_array([k]), "changes or removes"),
        (lambda ax, k: ax.collections[0].set_facecolor("r"), "changes or removes"),
        (lambda ax, k: ax.texts[0].set_text(str(k)), "changes or removes a Text"),
        (lambda ax, k: ax.clear(), "changes or removes"),
        (lambda ax, k: ax.set_title(f"k = {k}"), "k = 2.*changes the title"),
        (lambda ax, k: ax.set_xlabel(str(k)), "changes the labels"),
        (lambda ax, k: ax.set_xlim(0, k), "changes the limits"),
        (lambda ax, k: ax.invert_yaxis(), "changes the limits"),
        (lambda ax, k: ax.set_yscale("log" if k > 1 else "linear"), "the scale"),
        (lambda ax, k: ax.set_xticks([0], [str(k)]), "changes the ticks"),
        (lambda ax, k: ax.grid(k > 1), "changes the ticks"),
        (lambda ax, k: ax.set_facecolor(str(k / 4)), "changes the look"),
        (lambda ax, k: ax.figure.suptitle(str(k)), "only on the axes"),
        (lambda ax, k: ax.twinx(), "only on the axes"),
        (lambda ax, k: ax.legend(), "only on the axes"),
        (lambda ax, k: ax.plot([k], label=f"k = {k}"), "legend stays still"),
        (lambda ax, k: ax.bar(1, 1, color=f"C{k}", label="a"), "legend stays still"),
        (lambda ax, k: ax.imshow(GRID * k), "vmin and vmax"),
        (lambda ax, k: ax.contourf(GRID * k), "vmin and vmax"),
        (lambda ax, k: None, "no frame draws"),
        (lambda ax, k: publish_table("t", {"a": [1]}), "outside the slider"),
        (lambda ax, k: check(f"{k} > 0", k > 0), "changes with the slider"),
        (lambda ax, k: 1 / (k - 2), "at k = 2: ZeroDivisionError"),
        (
            lambda ax, k: ax.scatter(*np.random.default_rng(k).random((2, 8000))),
            "over the limit of 100",
        ),
    ],
)
def test_what_would_be_stale_or_misleading_is_refused(slide, draw, message):
    def still(ax):
        ax.plot([1, 2], label="still")
        ax.scatter([1], [1])
        ax.text(1, 1, "text")

    show = session.show
    with pytest.raises((FrameError, ValueError), match=message):
        slide(drawing(draw), still=still)
    assert (session.show, session.stop_at_failure) == (show, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"values": [1]}, "2 to 101 values"),
        ({"values": range(102)}, "2 to 101 values"),
        ({"values": "ab"}, "list of values"),
        ({"values": {"a", "b"}}, "list of values"),
        ({"values": [1, 3, 2]}, "rise or fall"),
        ({"values": ["a", "a"]}, "must differ"),
        ({"values": [1, np.nan]}, "finite number"),
        ({"values": np.eye(2)}, "one finite number"),
        ({"start": 0}, "not among the values: 1; 2; 3"),
        ({"frame": lambda ax, k: ax.plot([k])}, "read-outs by name"),
        ({"frame": lambda ax, k: {"a": np.nan}}, "k = 1.*'a' must be one finite"),
        ({"frame": lambda ax, k: {str(k): 1}}, "k = 2.*every frame must return"),
        ({"frame": lambda ax, k: {"k": k}}, "given already"),
        ({"frame": lambda ax, k: dict.fromkeys("abcde", 1)}, "at most 4"),
    ],
)
def test_bad_values_and_readouts_are_refused(slide, options, message):
    with pytest.raises((FrameError, TypeError, ValueError), match=message):
        slide(**{"frame": line} | options)


@pytest.mark.parametrize(
    ("values", "start", "texts"),
    [
        (np.arange(-0.3, 0.11, 0.1)[2:], 0, ["−0.1", "0", "0.1"]),
        (np.geomspace(0.01, 0.1, 3), 0.03162, ["0.01", "0.03162", "0.1"]),
        ([1.00003, 1.00002], 1.00002, ["1.00003", "1.00002"]),
        ([1, "no limit"], "no limit", ["1", "no limit"]),
    ],
)
def test_values_read_as_people_write_them(slide, values, start, texts):
    slider = slide(line, values, start=start)[0][0]
    assert (slider.values, slider.start) == (texts, 1)


def test_in_three_dimensions_only_lines_move(slide):
    fig, ax = new_figure(subplot_kw={"projection": "3d"})
    words = {"label": "k", "caption": "C", "alt": "A"}
    publish_slider(fig, "s", lambda k: ax.plot([0], [0], [k]) and {}, [1, 2], **words)
    with pytest.raises(FrameError, match="on 3D axes"):
        publish_slider(fig, "s", lambda k: ax.scatter(k, k, k), [1, 2], **words)


def test_the_table_holds_every_frame(slide):
    def frame(ax, k):
        if k < 3:
            ax[0].plot([0, 1], [k, np.nan], label="curve")
            ax[0].axhline(k)  # not in the units of the axes
            ax[1].scatter([k], [7])
            ax[1].bar([5], [k], bottom=1)
        return dict(sorted({"share": 0.9999 / k, "n": k}.items(), reverse=k == 1))

    (slider, table), files = slide(frame, rows=2)
    assert slider.readouts == {"share": ["1.00", "0.500", "0.333"], "n": [*"123"]}
    assert all(table.columns.values())
    head, *rows = csv.reader(files["s.csv"].decode().splitlines())
    assert head[:3] == ["k", "share", "n"]
    assert [",".join(row) for row in rows[4:]] == [
        "2,0.49995,2,1,curve,0,2",
        "2,0.49995,2,1,curve,1,",
        "2,0.49995,2,2,points 1,2,7",
        "2,0.49995,2,2,bars 1,5,3",
        "3,0.3333,3,,,,",
    ]


def test_as_a_still_figure_it_says_which_frame_it_shows(slide):
    slider = slide(lambda ax, k: line(ax, k) or {"twice": 2 * k}, start=2)[0][0]
    assert slider.caption == "Caption. Frame shown: k = 2; twice = 4."


def test_each_claim_is_one_row(slide):
    def frame(ax, k):
        ax.plot([0, k])
        check.below("small", k, 4)
        if k > 2:
            check("large", k == 3, sample=True)

    shown, _ = slide(frame, start=2)
    assert shown[2:] == session.checks
    assert [(c.claim, c.passed, c.sample, c.evidence) for c in session.checks] == [
        (
            "small",
            True,
            False,
            "holds in all 3 frames; at k = 2, measured 2, required < 4",
        ),
        ("large", True, True, "holds wherever it applies (1 of 3 frames)"),
    ]


def test_a_failure_in_any_frame_names_its_value(slide):
    def frame(ax, k):
        ax.plot([0, k])
        check("not two", k != 2)

    with pytest.raises(CheckFailed, match="fails in 1 of 3 frames, first at k = 2"):
        slide(frame)


def test_checks_run_without_matplotlib():
    code = """if True:
        import sys
        sys.modules["matplotlib"] = None
        from glossary_demos import check, new_figure, publish_slider
        from glossary_demos.display.output import session
        session.draws = session.stop_at_failure = False
        fig, (top, low) = new_figure(2)
        def frame(k):
            low.plot([0, k])
            check.below("small", k, 3)
        publish_slider(fig, "s", frame, [1, 2, 3], label="k", caption="C", alt="A")
    """
    out = subprocess.check_output([sys.executable, "-Xutf8", "-c", code], text=True)
    assert out == (
        "[FAIL] small (fails in 1 of 3 frames; at k = 3, measured 3, required < 3)\n"
    )


def test_fifteen_frames_are_light_and_always_the_same(slide):
    def still(ax):
        ax.contour(X, X, np.hypot(*np.meshgrid(X - 2, 2 * X - 4)))

    def frame(ax, k):
        ax.plot(*np.random.default_rng(k).uniform(0, 4, (2, 50)), "o-", label="path")

    files = dict(slide(frame, range(15), still)[1])
    assert sum(len(gzip.compress(files[f])) for f in ("s.svg", "s.frames.js")) < 40_000
    assert slide(frame, range(15), still)[1] == files


def test_a_function_from_a_module_may_check_other_claims_in_other_frames(slide):
    def frame(ax, k):
        ax.plot([0, k])
        if k < 2:
            check("below 2, it is 1", k == 1)
        else:
            check("from 2, it is above 1", k > 1)

    slide(frame)
    assert [(c.claim, c.finding.checked_frames) for c in session.checks] == [
        ("below 2, it is 1", 1),
        ("from 2, it is above 1", 2),
    ]
