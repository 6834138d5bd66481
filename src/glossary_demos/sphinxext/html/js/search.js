// Search. Whatever is not the name asked for comes under a line that says what it is.

// Names and queries are reduced alike.
const split = (text) => text.split(/[\s\p{Pd}_/,;:()]+/u).map(fold).filter(Boolean);
const respell = (word) => word.replace(/([iy])z/g, "$1s").replace(/(...)our/g, "$1or");
const words = (text) => split(text).map(respell);
// A keyboard without umlauts writes ü as ue.
const UMLAUTS = { ä: "ae", ö: "oe", ü: "ue", ß: "ss" };
const spellings = (text) => [...new Set([text, text.replace(/[äöüß]/gi, (c) => UMLAUTS[c.toLowerCase()])])];
const ENDINGS = [
  [/(..)ies$/, "$1y"],
  [/(...)ices$/, "$1ix"],
  [/(...)s$/, "$1"],
  [/ifi(cation|ed)$/, "ify"],
  [/^(.{3,}?)((at)?ion(al)?|at(e|ed|ing)|ing|ed|ity)$/, "$1"],
  [/(....)[ei]$/, "$1"],
  [/(..)([b-df-hj-np-tv-z])\2$/, "$1$2"],
  [/(...)s$/, "$1"],
  [/(...)ter$/, "$1tr"],
];
const stems = new Map();
function stem(word) {
  if (!stems.has(word)) stems.set(word, ENDINGS.reduce((rest, rule) => rest.replace(...rule), word));
  return stems.get(word);
}
// Where the spaces fall does not matter: "datasets" and "data set" share a form.
const forms = (parts) => [parts.slice(0, -1).join("") + stem(parts.at(-1)), parts.map(stem).join("")];
const initials = (parts) => (parts.length > 1 ? parts.map((word) => word[0]).join("") : "");
const isMajor = (word) => !/^(an?|and|in|of|the|to)$/.test(word);

// One edit turns a short word into another, so short words must be spelt right.
const edits = (word) => (/\d/.test(word) || word.length < 5 ? 0 : word.length < 10 ? 1 : 2);
const swaps = (word) =>
  [...word.slice(word.length > 3 ? 1 : word.length)].map(
    (letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2),
  );

async function arrange({ MiniSearch, records }) {
  const fields = {
    whole: (parts) => [parts.join("")],
    tails: (parts) => parts.slice(1).map((_, at) => parts.slice(at + 1).join("")),
    forms,
    words: (parts) => parts,
    stems: (parts) => parts.map(stem),
    initials: (parts) => [initials(parts), initials(parts.filter(isMajor))],
  };
  const engine = new MiniSearch({
    fields: Object.keys(fields),
    extractField(name, field) {
      name.parts ??= words(name.spelling);
      return field === "id" ? name.id : [...new Set(fields[field](name.parts))].join(" ");
    },
    tokenize: (text) => text.split(" "),
  });
  const names = records
    .flatMap(([texts], record) => texts.map((text) => ({ text, record })))
    .flatMap((name) => spellings(name.text).map((spelling) => ({ ...name, spelling })))
    .filter(({ text }) => fold(text))
    .map((name, id) => ({ ...name, id }));
  await engine.addAllAsync(names, { chunkSize: 250 }); // in pieces, so that typing never waits
  const find = (field, query) => engine.search(query, { fields: [field] }).map(({ id }) => names[id]);
  return { find, names, records };
}

// The names answer as soon as they are here, and each later part adds to the answer.
let index, arranging, state;
const views = new Set();
const redraw = () => views.forEach((draw) => draw());
async function loadParts() {
  const first = await fetchIndex();
  if (arranging?.first !== first) arranging = { first, done: arrange(first) };
  const add = async (part) => {
    index = Object.assign(await arranging.done, part);
    redraw();
  };
  add({});
  add(await fetchIndex("summaries"));
  await add(await fetchIndex("places"));
}
function load() {
  if (state === "loading" || state === "complete") return;
  state = "loading";
  loadParts()
    .then(() => (state = "complete"))
    .catch(() => (state = "failed")) // the next use tries again
    .then(redraw);
}

const any = (...queries) => ({ combineWith: "OR", queries });
const all = (queries) => ({ combineWith: "AND", queries });
const begun = (word) => ({ queries: [word], prefix: true });
const formOf = (word) => ({ queries: [stem(word)], fields: ["stems"] });
const nearly = (word) => any({ queries: [word], fuzzy: edits(word) }, formOf(word), ...swaps(word));

// The names that are the query, or another form of it. A field after a name chooses a meaning.
function named({ find, records }, parts) {
  const exactly = (some) => [...find("whole", some.join("")), ...find("forms", any(...forms(some)))];
  const chosen = parts.slice(1).flatMap((_, at) =>
    exactly(parts.slice(0, at + 1)).filter(
      ({ record }) => words(records[record][1]).join("") === parts.slice(at + 1).join(""),
    ),
  );
  return [...exactly(parts), ...chosen];
}

function containing({ find, names }, parts) {
  const last = parts.at(-1);
  const end = any(begun(last), { ...formOf(last), prefix: parts.length > 1 }); // as in "neural nets"
  const byWord = find("words", all([...parts.slice(0, -1).map(formOf), end]));
  // Other languages write a compound as one word, such as Entscheidungsbaum.
  const whole = parts.join("");
  const inCompounds = !root.lang.startsWith("en") && whole.length > 3;
  const inside = inCompounds ? names.filter((name) => name.parts.join("").includes(whole)) : [];
  return [...find("whole", begun(whole)), ...find("tails", begun(whole)), ...byWord, ...inside];
}

// One slip anywhere, spaces included, or a slip in each word.
function misspelt({ find }, parts) {
  const whole = parts.join("");
  const byWord = find("words", all(parts.map(nearly)));
  const oneEdit = { queries: [whole], fuzzy: Math.min(edits(whole), 1) };
  const joined = find("whole", any(oneEdit, ...swaps(whole)));
  return [...joined, ...byWord.sort((a, b) => a.parts.length - b.parts.length)];
}

// The names within a longer query, such as "softmax function", longest first.
function within({ find }, parts) {
  const runs = parts.flatMap((_, from) => [1, 2, 3, 4].map((length) => parts.slice(from, from + length)));
  return runs.sort((a, b) => b.length - a.length).flatMap((run) => find("forms", any(...forms(run))));
}

// The records that hold every word, and first those whose summary does.
function mentioning({ summaries, places = [] }, parts) {
  const sums = (gaps, sum = 0) => gaps.map((gap) => (sum += gap));
  const wanted = parts.filter((word) => word.length > 1).map(stem);
  const [first = [], ...others] = wanted.map((root) => {
    const isForm = ([word]) => word[0] === root[0] && stem(respell(word)) === root;
    return new Set(places.filter(isForm).flatMap(([, gaps]) => sums(gaps)));
  });
  const count = (record) => wanted.filter((root) => summaries[record].toLowerCase().includes(root)).length;
  return [...first]
    .filter((record) => others.every((found) => found.has(record)))
    .map((record) => ({ record, count: count(record) }))
    .sort((a, b) => b.count - a.count || a.record - b.record);
}

// Each kind of hit, best first, under its heading.
function* kinds(index, query) {
  const parts = words(query).slice(0, 12);
  const [exact, partial] = [named(index, parts), containing(index, parts)];
  const isMatched = exact.length + partial.length > 0;
  if (!isMatched) yield [_("No name matches “%(query)s”.", { query })];
  yield ["", exact];
  const lead = exact.length ? _("Also in these names") : _("Names that contain “%(query)s”", { query });
  yield [lead, partial];
  if (!exact.length) yield [_("Names with these initials"), index.find("initials", parts.join(""))];
  if (!isMatched) yield [_("Similar spellings"), misspelt(index, parts)];
  if (!isMatched) yield [_("Names among these words"), within(index, parts)];
  const last = parts.length > 1 ? _("Pages that mention these words") : _("Pages that mention this word");
  yield [last, mentioning(index, parts)];
}

// A hit goes by the name that matched, with the term's other names after it.
function item([names, field, url], html = "", name = names[0]) {
  const link = element("a", { href: new URL(url, base) }, field ? `${name} (${field})` : name);
  const others = names.filter((other) => other !== name).join(", ");
  if (others) link.append(element("small", {}, ` ${_("also")}: ${others}`));
  return element("li", {}, link, element("span", { innerHTML: html }));
}

function results(index, query, limit) {
  const [blocks, seen] = [[], new Set()];
  for (const [heading, hits] of kinds(index, query)) {
    if (!hits) blocks.push(element("p", { className: "verdict" }, heading));
    const items = (hits ?? [])
      .filter(({ record }) => seen.size < limit && !seen.has(record) && seen.add(record))
      .map(({ record, text }) => item(index.records[record], index.summaries?.[record], text));
    if (items.length && heading) blocks.push(element("p", { className: "kind" }, heading));
    if (items.length) blocks.push(element("ol", {}, ...items));
    if (seen.size === limit) break;
  }
  return blocks;
}

for (const form of document.querySelectorAll(".term-search")) {
  const list = form.querySelector(".results");
  const failure = form.querySelector(".failure");
  const onOwnPage = form.closest("#search-page");

  const draw = () => {
    const query = form.q.value.trim();
    const focused = list.querySelector("a:focus")?.href;
    list.replaceChildren(...(index && fold(query) ? results(index, query, onOwnPage ? 50 : 6) : []));
    [...list.querySelectorAll("a")].find(({ href }) => href === focused)?.focus();
    if (state === "loading") list.setAttribute("aria-busy", "true");
    else list.removeAttribute("aria-busy");
    failure.hidden = state !== "failed";
  };
  const update = () => {
    views.add(draw);
    load();
    draw();
  };
  form.q.addEventListener("focus", load);
  form.q.addEventListener("input", update);
  failure.querySelector("button").addEventListener("click", () => {
    form.q.focus();
    update();
  });

  form.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [form.q, ...list.querySelectorAll("a")];
    const next = step && !event.isComposing && stops[stops.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });

  if (onOwnPage) {
    const address = new URL(location);
    form.q.value = address.searchParams.get("q") ?? "";
    form.q.addEventListener("input", () => {
      address.searchParams.set("q", form.q.value);
      history.replaceState(null, "", address);
    });
    form.q.focus();
    update();
  }
}
