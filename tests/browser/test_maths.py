"""Formulas as Chromium and WebKit lay them out."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from glossary_demos.sphinxext.maths import mathml, tex
from glossary_demos.sphinxext.maths.numbering import Display, Row

PAGE = "terms/support-vector-machine.html"
OFF_CENTRE = """[...document.querySelectorAll(".formula")].slice(0, 1).map((box) => {
    const outer = box.getBoundingClientRect();
    const parts = [...box.querySelectorAll("mi, mo")]
        .map((part) => part.getBoundingClientRect());
    const left = Math.min(...parts.map((p) => p.left)) - outer.left;
    const right = outer.right - Math.max(...parts.map((p) => p.right));
    return [Math.abs(left - right), box.scrollWidth - box.clientWidth];
})[0]"""
BARS = """((html) => {
    const box = document.querySelector(".formula");
    box.innerHTML = html;
    return [...box.querySelectorAll("mo, mi")]
        .filter((bar) => bar.textContent === "‖")
        .map((bar) => bar.getBoundingClientRect())
        .map((box) => [box.top, box.height]);
})"""
NUMBER = """((html) => {
    const box = document.querySelector(".formula");
    box.innerHTML = html;
    const number = box.querySelector(".formula-number").getBoundingClientRect();
    const beyond = number.right - box.getBoundingClientRect().right;
    return [beyond, box.scrollWidth - box.clientWidth];
})"""


@pytest.fixture(params=["chromium", "webkit"])
def measure(request):
    def evaluate(expression, phone):
        if request.param == "webkit":
            driver = request.getfixturevalue("webkit")(
                PAGE, width=390 if phone else None
            )
            return driver.execute_script(f"return {expression}")
        page = request.getfixturevalue("visit")(PAGE, phone=phone)
        page.evaluate("document.fonts.ready")
        return page.evaluate(expression)

    return evaluate


@pytest.mark.parametrize("phone", [False, True])
def test_a_display_that_fits_is_centred_and_does_not_scroll(measure, phone):
    offset, overflow = measure(OFF_CENTRE, phone)
    assert offset < 6
    assert overflow == 0


def test_the_number_of_a_wide_formula_is_in_view(measure):
    html = mathml.display(Display("", [Row(tex.split("a +" * 30 + "b"), tag="1")]))
    beyond, overflow = measure(f"{NUMBER}({json.dumps(html)})", phone=True)
    assert overflow > 100
    assert -20 < beyond < 1


@pytest.mark.parametrize(
    "source", [r"\Bigl\lVert \sum_r a_r x \Bigr\rVert^2", r"\frac12 \lVert w \rVert^2"]
)
def test_paired_bars_are_alike(measure, source):
    html = mathml.inline(tex.split(source))
    opening, closing = measure(f"{BARS}({json.dumps(html)})", phone=False)
    assert opening == pytest.approx(closing, abs=0.5)


@pytest.mark.parametrize("source", [r"\bar y", r"\hat R", r"\overline{x}"])
def test_a_mark_stands_clear_of_its_letter(visit, source):
    page = visit(PAGE)
    page.locator(".formula").first.evaluate(
        "(box, html) => { box.innerHTML = html; return document.fonts.ready; }",
        mathml.inline(tex.split(source)),
    )
    shot = Image.open(io.BytesIO(page.locator(".formula").first.screenshot()))
    inked = np.flatnonzero((np.asarray(shot.convert("L")) < 200).any(axis=1))
    assert np.diff(inked).max() > 2, "two blank rows of pixels part them"
