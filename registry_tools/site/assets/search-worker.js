// Answers the header's search box, in the messages of the worker that it replaces.
// Material's and Zensical's differ in their data.
importScripts("lunr.js", "breaks.js", "search.js", "paste.js");

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const MOST_RESULTS = 60;
const { answer, POINTERS, ranked, termsOf } = self.regtoolSearch;
const root = new URL("..", self.location);
let sections, manual;

// The theme puts a result into the page as HTML.
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const escaped = (text) => text.replace(/[&<>]/g, (mark) => ENTITIES[mark]);

// The builder has cut the manual into sections, and escaped them.
function setUp(given) {
  const plain = (html) => html.replace(/<[^>]*>/g, " ");
  const builder = new lunr.Builder();
  builder.field("title", { boost: 5 });
  builder.field("text");
  sections = given.map(({ location, title, text }, id) => {
    builder.add({ id, title: termsOf(title), text: termsOf(plain(text)) });
    return { location, title, text: plain(text).split(/\s+/, 25).join(" ") };
  });
  manual = builder.build();
}

// What the box would give. Words, but no message or id, are also looked for in the manual.
function results(query) {
  const { hits, isByWords } = answer(query);
  const own = hits.map(({ gb_id, location, title, text }) => ({
    location,
    title: escaped(gb_id ? `${gb_id}: ${title}` : title),
    text: escaped(text ?? ""),
  }));
  const isNew = (found) => !own.some(({ location }) => found.location.endsWith(location));
  const found = isByWords ? ranked(query, manual).map((id) => sections[id]).filter(isNew) : [];
  const all = [...own.slice(0, 10), ...found.slice(0, 5), ...own.slice(10), ...found.slice(5)];
  return all.length || !query.trim() ? all.slice(0, MOST_RESULTS) : POINTERS;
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
  if (type === SETUP) setUp(data.docs ?? data.items);
  self.postMessage(type === QUERY ? { type: RESULT, data: reply(data) } : { type: READY });
});
