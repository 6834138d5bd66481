// What the features share. Every page reads in full without any of them.
/* exported root, base, element, fold, fetchIndex, _, ngettext */
/* global messages, pluralForm -- from assets.py */
const root = document.documentElement;
const base = new URL("..", document.currentScript.src);
const element = (tag, properties, ...children) => {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
};
// It agrees with its namesake in names.py.
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/(?!^\.[\p{L}\p{N}])[^\p{L}\p{N}+#*]/gu, "");
// A part of the search index, from search.py. A failure is tried again on the next call.
let edition, fetched = {};
const fetchIndex = (part = "index") =>
  (fetched[part] ??= new Promise((resolve, onerror) => {
    const src = new URL(`search-${part}.js${edition ? `?v=${edition}` : ""}`, base);
    const script = element("script", { src, onload: () => resolve(script.content), onerror });
    document.head.append(script);
  })
    .then((content) => {
      if (content.edition === (edition ??= content.edition)) return content;
      [edition, fetched] = [content.edition, {}];
      throw new Error("the site has changed since the first part was loaded");
    })
    .catch((error) => {
      delete fetched[part];
      throw error;
    }));
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (all, name) => values[name]);
const _ = (text, values) => fill(messages[text] || text, values);
const ngettext = (one, many, num, values) =>
  fill(messages[one]?.[pluralForm(num)] || (num === 1 ? one : many), { num, ...values });
