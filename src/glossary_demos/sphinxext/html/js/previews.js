// Previews. A first tap shows the definition, and a second follows the link.
const definitions = new Map(
  [...document.querySelectorAll("template[data-preview]")].map((t) => [
    t.dataset.preview,
    () => [t.content.cloneNode(true)],
  ]),
);
// The A–Z index links to every term, so its definitions come from the search index, once the page is here.
async function borrow() {
  const { records } = await fetchIndex();
  const { summaries } = await fetchIndex("summaries");
  records.forEach(([[name], , url], number) =>
    definitions.set(base + url, () => [
      element("a", { href: base + url }, name),
      element("span", { innerHTML: summaries[number] }),
    ]),
  );
}
if (document.querySelector("ul.a-z")) addEventListener("load", () => borrow().catch(() => {})); // links still lead on
const definition = (link) => definitions.get(link.getAttribute("href")) ?? definitions.get(link.href);
const preview = element("div", { id: "preview", className: "preview", role: "tooltip", hidden: true });
preview.tabIndex = -1; // so that a tap on its text moves the focus here
document.body.append(preview);
let shown, timer;

function hide() {
  shown?.removeAttribute("aria-describedby");
  shown = undefined;
  preview.hidden = true;
}

// `x` and `y` are the pointer's. A link that wraps has a box on each line, and the nearest counts.
function show(link, { x = 0, y = -innerHeight } = {}) {
  clearTimeout(timer);
  hide();
  shown = link;
  link.setAttribute("aria-describedby", preview.id);
  preview.replaceChildren(...definition(link)());
  preview.hidden = false;
  const distance = (box) => Math.abs((box.top + box.bottom) / 2 - y);
  const [box] = [...link.getClientRects()].sort((a, b) => distance(a) - distance(b));
  const fitsBelow = box.bottom + preview.offsetHeight + 8 < innerHeight;
  const start = Math.max(box.left, x - preview.offsetWidth / 2);
  const left = Math.max(8, Math.min(start, root.clientWidth - preview.offsetWidth - 8));
  preview.style.left = `${scrollX + left}px`;
  preview.style.top = `${scrollY + (fitsBelow ? box.bottom + 4 : box.top - preview.offsetHeight - 4)}px`;
}

const hideSoon = (event) => {
  if (event.pointerType !== "touch") timer = setTimeout(hide, 200);
};
preview.addEventListener("pointerenter", () => clearTimeout(timer));
preview.addEventListener("pointerleave", hideSoon);
// One listener serves every link. It captures, as most of these events do not bubble.
const onLinks = (type, listener) => {
  const handle = (event) => {
    const link = event.target.closest?.("a.term");
    const isWithin = link !== event.target && /enter|leave/.test(type);
    if (link && !isWithin && definition(link)) listener(link, event);
  };
  document.addEventListener(type, handle, true);
};
let firstTapped;
onLinks("pointerenter", (link, event) => event.pointerType !== "touch" && show(link, event));
onLinks("pointerleave", (link, event) => hideSoon(event));
onLinks("pointerdown", (link, event) => (firstTapped = event.pointerType === "touch" && shown !== link && link));
onLinks("focus", (link) => link.matches(":focus-visible") && show(link));
onLinks("click", (link, event) => {
  if (firstTapped === link) {
    event.preventDefault();
    show(link, event);
  }
  firstTapped = undefined;
});
addEventListener("keydown", (event) => event.key === "Escape" && hide());
addEventListener("pointerdown", (event) => event.target.closest("a.term, #preview") || hide());
addEventListener("focusin", ({ target }) => {
  if (!target.contains(shown ?? null) && !preview.contains(target)) hide();
});
addEventListener("pagehide", hide);
