// Answers the header's search box, in the messages of the worker that it replaces.
// Material's and Zensical's differ in their data.
importScripts("breaks.js", "search.js", "paste.js");

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const MOST_RESULTS = 60;
const { index } = self.REGTOOL_SITE;
const { answer, ranked, wordsOf } = self.regtoolSearch;
const root = new URL("..", self.location);
let sections = [];

// The theme puts a result into the page as HTML.
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const escaped = (text) => text.replace(/[&<>]/g, (mark) => ENTITIES[mark]);

// A section of the manual, which the builder has indexed and escaped.
function section({ location, title, text }) {
  const plain = text.replace(/<[^>]*>/g, " ");
  const terms = Object.fromEntries([
    ...wordsOf(plain, index).map((word) => [word, 1]),
    ...wordsOf(title, index).map((word) => [word, 5]),
  ]);
  return { location, title, text: plain.split(/\s+/, 25).join(" "), terms, weight: 1 };
}

// What the box would give, and then the manual.
function results(query) {
  const own = answer(query).hits.map((hit) => ({
    location: hit.location,
    title: escaped(hit.gb_id ? `${hit.gb_id}: ${hit.title}` : hit.title),
    text: escaped(hit.text ?? ""),
  }));
  const isNew = (found) => !own.some(({ location }) => found.location.endsWith(location));
  const found = ranked(query, sections, index).filter(isNew);
  const titled = found.filter(({ terms }) =>
    wordsOf(query, index).every((word) => terms[word] > 1),
  );
  return [...new Set([...own.slice(0, 10), ...titled, ...own, ...found])].slice(0, MOST_RESULTS);
}

function forMaterial({ location, title, text }) {
  const [page, anchor] = location.split("#");
  const entry = { location, title, text, score: 1, terms: {} };
  if (!anchor) return [entry];
  // It lists a part of a page below the page itself.
  const parent = sections.find((each) => each.location === page);
  const heading = { ...entry, title: parent?.title ?? title, text: "" };
  return [heading, parent ? entry : { ...entry, title: text, text: "" }];
}

// It shows only what is in its index, so theme/main.html adds each `entry` there.
function forZensical({ location, title, text }) {
  return { matches: [], entry: { location: new URL(location, root).href, title, text, path: [] } };
}

function reply(query) {
  if (typeof query === "string") return { items: results(query).map(forMaterial) };
  const items = results(typeof query.input === "string" ? query.input : "").map(forZensical);
  return { items, pagination: { total: items.length }, query: { values: [] } };
}

self.addEventListener("message", ({ data: { type, data } }) => {
  if (type === SETUP) sections = (data.docs ?? data.items).map(section);
  self.postMessage(type === QUERY ? { type: RESULT, data: reply(data) } : { type: READY });
});
