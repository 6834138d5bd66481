"""Finds a page's serious faults with axe."""

from axe_playwright_python.base import AXE_SCRIPT

RUN = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => !["minor", "moderate"].includes(impact))
        .map(({ id, nodes }) => [id, nodes[0].html.slice(0, 200)]);
}"""


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(RUN)
