// Answers the theme's search box, in the messages of the worker that it replaces.
importScripts("breaks.js", "search.js");

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const { index, pages } = self.REGTOOL_SITE;
const { search, ranked, wordsOf, address } = self.regtoolSearch;
let sections = [];

// The theme puts a result into the page as HTML.
const escaped = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

// A section of the guide or the manual, which MkDocs has indexed and escaped.
function section({ location, title, text }) {
  const plain = text.replace(/<[^>]*>/g, " ");
  const terms = Object.fromEntries([
    ...wordsOf(plain, index).map((word) => [word, 1]),
    ...wordsOf(title, index).map((word) => [word, 5]),
  ]);
  return { location, title, text: plain.split(/\s+/, 25).join(" "), terms, weight: 1 };
}

function results(query) {
  const hits = search(query, index).filter((hit) => Object.hasOwn(pages, hit.gb_id));
  const breaks = hits.map((hit) => ({
    location: address(hit),
    title: escaped(`${hit.gb_id}: ${pages[hit.gb_id]}`),
    text: escaped(hit.cause ?? ""),
  }));
  const found = ranked(query, sections, index);
  const titled = found.filter(({ terms }) =>
    wordsOf(query, index).every((word) => terms[word] > 1),
  );
  const ordered = new Set([...breaks.slice(0, 3), ...titled, ...breaks, ...found]);
  return [...ordered].map(({ location, title, text }) => {
    const [page, anchor] = location.split("#");
    const entry = { location, title, text, score: 1, terms: {} };
    if (!anchor) return [entry];
    // The theme lists a part of a page below the page itself.
    const parent = sections.find((each) => each.location === page);
    const heading = { ...entry, location: page, title: parent?.title ?? title, text: "" };
    return [heading, parent ? entry : { ...entry, title: text, text: "" }];
  });
}

self.addEventListener("message", ({ data: { type, data } }) => {
  if (type === SETUP) sections = data.docs.map(section);
  self.postMessage(
    type === QUERY ? { type: RESULT, data: { items: results(data) } } : { type: READY },
  );
});
