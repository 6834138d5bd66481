"""Single formulas: where they end, what they expand to, and what they show."""

from itertools import count

import pytest
from markdown_it import MarkdownIt

from glossary_demos.sphinxext.maths import (
    delimiters,
    macros,
    mathml,
    numbering,
    tex,
    unicode,
)

MACROS = macros.COMMON | {
    "w": r"\mathbf{w}",
    "sq": "x^2",
    "eq": ":=",
    "open": r"\begin{bmatrix}",
    "step": r"\w^{(#1)}",
    "at": ["x_{#1}", 1, "i"],
}


def expand(source):
    return macros.expand(tex.split(source), macros.read(MACROS))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("$5-$10, US$3/US$4, or 10$ and 20$", []),
        ("$HOME and $PATH", []),
        ("from $ 10 to $ 20", []),
        ("$5 for each $x$ and $2.50 ($y$)", ["x", "y"]),
        ("$5, or `$x`", []),
        (r"2$\times$2, $2x$, $ 1 + a $, $n$th", [r"\times", "2x", " 1 + a ", "n"]),
        (r"$a$$b$ and \$ and $\$3$", ["a", "b", r"\$3"]),
        (r"\[sic\] \[12\] \[x + 1\] \\(no\\)", ["x + 1"]),
        (r"[link](a\(b\))", []),
    ],
)
def test_what_is_a_formula(text, found):
    tokens = MarkdownIt().use(delimiters.plugin).parseInline(text)[0].children
    assert [token.content for token in tokens if token.tag == "math"] == found


@pytest.mark.parametrize(
    ("source", "expanded"),
    [
        (r"\hat\w", r"\hat{\mathbf{w}}"),
        (r"\sq^3", "{x^2}^3"),
        (r"a\eq b", "a:= b"),
        (r"\argmin_\w", r"\operatorname*{arg\,min}_{\mathbf{w}}"),
        (r"\def\max{\max\nolimits}\max", r"\max\nolimits"),
        (r"\open", r"\begin{bmatrix}"),
        (r"\step{\at}\at[j]", r"\mathbf{w}^{(x_{i})}x_{j}"),
        (r"\newcommand{\f}[1]{#1y}\f\alpha", r"\alpha y"),
        (r"\\w % \w", r"\\w "),
    ],
)
def test_macros(source, expanded):
    assert tex.join(expand(source)) == expanded


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"\widetilde{x} \mbox{ if $y_1$ is}", "x\u0303 if y₁ is"),
        (r"\sum_{\substack{a \\ b}}", "∑_(a; b)"),
        (r"\begin{split} a \\[2pt] b \\* c \\ [d] \end{split}", "a; b; c; [d]"),
        (r"\begin{aligned}[t] a \\ \end{aligned}", "a"),
        (r"\begin{alignat*}{2} a &= b & c \end{alignat*}", "a =b c"),
        (r"\begin{eqnarray} a &=& b \end{eqnarray}", "a =b (1)"),
        (r"\begin{array}{@{}*{2}{c}} a & b \end{array}", "a b"),
        (r"\begin{pmatrix*}[r] 1 \end{pmatrix*}", "(1)"),
        (r"\begin{smallmatrix} 1 & 2 \end{smallmatrix}", "1 2"),
        (r"a \tag*{$\ast$}", "a ∗"),
        (r"\omega*x", "ω∗x"),
        (r"\text{1--2 ``a''}", "1–2 “a”"),
        ("a\n\nb", "a; b"),
        (r"\mathop{\rm max}\limits_x \left< a \right>", "maxₓ⟨a⟩"),
        (r"\text{a {\bf b} \emph{c}}", "a b c"),
        (r"\frac{1}{n+1} \sqrt{R^2} \chi^2_k", "(1/(n+1))√(R²)χₖ²"),
    ],
)
def test_what_a_display_shows(source, shown):
    formula = numbering.number(expand(source), count(1), always=False)
    assert unicode.from_mathml(mathml.display(formula)) == shown


def test_a_prime_is_marked_for_the_style_sheet_but_not_in_plain_text():
    markup = mathml.inline(tex.split("f'(x) + g''"))
    assert markup.count('<mo class="prime">') == 2
    assert unicode.from_mathml(markup) == unicode.from_mathml(
        markup.replace(' class="prime"', "")
    )
