"""Finds a page's serious faults with axe, without work that cannot find another."""

from axe_playwright_python.base import AXE_SCRIPT

# Most of axe's time goes on finding what lies behind each piece of text. So text is
# spared that if text of the same colour and size has passed on the same backdrop: its
# nearest ancestor that paints, filters or is out of the flow.
RUN = """async () => {
    const isSerious = ({ impact }) => !["minor", "moderate"].includes(impact);
    const { rules, checks } = axe._audit, contrast = checks["color-contrast"];
    const backdrops = new Map(), passed = new Map(), { evaluate } = contrast;
    const PLAIN = {
        backgroundColor: "rgba(0, 0, 0, 0)", backgroundImage: "none", opacity: "1",
        position: "static", transform: "none", filter: "none", mixBlendMode: "normal",
    };
    const backdrop = (node) => {
        if (!backdrops.has(node)) {
            const style = getComputedStyle(node), parent = node.parentElement;
            const isPlain = Object.keys(PLAIN).every((k) => style[k] === PLAIN[k]);
            backdrops.set(node, isPlain && parent ? backdrop(parent) : node);
        }
        return backdrops.get(node);
    };
    const LOOK = ["color", "webkitTextFillColor", "webkitTextStroke", "textShadow",
        "fontSize", "fontWeight"];
    contrast.evaluate = function (node, ...rest) {
        const style = getComputedStyle(node), look = LOOK.map((k) => style[k]).join();
        if (!passed.has(look)) passed.set(look, new Set());
        if (passed.get(look).has(backdrop(node))) return true;
        let ratio;
        const data = (found) => ((ratio = found?.contrastRatio), this.data(found));
        const verdict = evaluate.call({ ...this, data }, node, ...rest);
        // A pass with no ratio is that of text which axe did not measure.
        if (verdict === true && ratio) passed.get(look).add(backdrop(node));
        return verdict;
    };
    const off = rules.filter((rule) => !isSerious(rule));
    const { violations } = await axe.run({
        resultTypes: ["violations"],
        rules: Object.fromEntries(off.map(({ id }) => [id, { enabled: false }])),
    });
    contrast.evaluate = evaluate;
    return violations.filter(isSerious)
        .map(({ id, nodes }) => [id, nodes[0].html.slice(0, 200)]);
}"""


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(RUN)
