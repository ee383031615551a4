// The one answer to a message, an id or some words: for the box, the header and the table.
// It takes the steps of catalogue/lookup.py, and asks the index of catalogue/search.py.
self.regtoolSearch = (() => {
  const site = self.REGTOOL_SITE;
  const pattern = (name, flags) => new RegExp(site.paste.patterns[name], flags);
  const all = (name, text) => [...text.matchAll(pattern(name, "g"))].map((found) => found.at(-1));
  const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);
  const hasPage = (id) => id in site.pages;
  const unique = (items) => [...new Set(items)];
  const stem = (word) => String(lunr.stemmer(new lunr.Token(word))).replace(/y$/, "i");
  const isMeant = (word) => word && !site.ignored.includes(word);
  const wordsOf = (text) => all("word", text.toLowerCase()).filter(isMeant);
  let loaded;

  // The numbers of the documents that have enough of the words, the best first.
  function ranked(text, index) {
    const isKnown = (term) => term in index.invertedIndex;
    const words = wordsOf(text).flatMap((word) => (isKnown(stem(word)) ? word : word.split("_")));
    const stems = unique(words.filter(isMeant).map(stem));
    if (!stems.length || stems.length > site.maxWords) return [];
    const clauses = stems.map((each) => (isKnown(each) || each.length < 3 ? each : `${each}*`));
    const fits = (term, x) => (x.endsWith("*") ? term.startsWith(x.slice(0, -1)) : term === x);
    const lacking = (terms) => clauses.filter((x) => !terms.some((term) => fits(term, x))).length;
    const mayLack = Math.min(stems.length / 2, site.maxLacking);
    const names = all("dotted", text.toLowerCase());
    const scored = index
      .query((query) => query.term(clauses).term(names, { boost: site.nameBoost }))
      .filter(({ matchData }) => lacking(Object.keys(matchData.metadata)) <= mayLack)
      .map(({ score, ref }) => [Math.round(score * 1e6), Number(ref)])
      .sort((a, b) => b[0] - a[0] || a[1] - b[1]);
    return scored.filter(([score]) => score >= site.weakest * scored[0][0]).map(([, ref]) => ref);
  }

  // A key is a page's id, or the address of a topic of the guide.
  function hit([key, cause, anchor]) {
    const [title, text] = own(site.topics, key) ?? [];
    if (title) return { location: key, title, text };
    const location = `gb/${key.toLowerCase()}.html${anchor ? "#" + anchor : ""}`;
    return { gb_id: key, location, title: site.pages[key], text: cause };
  }

  function namedIds(text) {
    const listed = Object.keys(site.pages).filter((id) => id.startsWith(text.toUpperCase()));
    if (/^gb0\d{0,2}$/.test(text)) return listed.sort();
    const alone = /gb|#|break|^\d+$/.test(text) ? all("idAlone", wordsOf(text).join(" ")) : [];
    const numbers = alone.length ? alone : all("idAmidWords", `${text} ${text.replace(/\s/g, "")}`);
    return unique(numbers.map((number) => "GB" + number.padStart(4, "0")));
  }

  // The words of an error may tell more than its kind.
  function topicsFor({ ids, other }, text) {
    const finer = [
      pattern("outOfMemory").test(text) && "out-of-memory",
      other.length && pattern("guardOnData").test(text) && "data-dependent-guards",
    ].filter(Boolean);
    const isVague = (topic) => finer.length && /your-own-errors|failed-compiles/.test(topic);
    const topics = other.map((kind) => site.topicOfKind[kind]).filter((topic) => !isVague(topic));
    const limit = ids.includes(site.limitId) ? ["recompile-limit"] : [];
    return [...limit, ...finer, ...topics].map((topic) => `not-a-break.html#${topic}`);
  }

  // The swept functions whose name ends so, as in catalogue/functions.py.
  function functionsNamed(text, { names, answers, shorthands }) {
    let wanted = text.toLowerCase().replace(/\(\)$/, "").replace(/^\./, "");
    for (const [short, full] of Object.entries(shorthands)) {
      if (wanted.startsWith(short)) wanted = full + wanted.slice(short.length);
    }
    return Object.keys(names)
      .filter((name) => `.${name.toLowerCase()}`.endsWith(`.${wanted}`))
      .map((name) => ({
        location: `functions.html?text=${encodeURIComponent(name)}`,
        title: name,
        text: answers[names[name]],
      }));
  }

  function byWords(text) {
    const best = new Map();
    for (const number of ranked(text, (loaded ??= lunr.Index.load(site.index)))) {
      if (!best.has(site.hits[number][0])) best.set(site.hits[number][0], site.hits[number]);
    }
    const functions = functionsNamed(text, site.functions);
    const given = functions.flatMap((each) => each.text.match(/GB\d{4}/g) ?? []).filter(hasPage);
    const isDotted = text.includes(".");
    const keys = unique(isDotted ? [...given, ...best.keys()] : [...best.keys(), ...given]);
    const hits = keys.map((key) => hit(best.get(key) ?? [key]));
    // A bare word, such as `item`, may well be meant as a word.
    const isWord = !isDotted && best.size && (given.includes(keys[0]) || keys[0] in site.topics);
    hits.splice(isWord ? 1 : 0, 0, ...functions);
    return hits;
  }

  // `unknown` has the ids for which the site has no page.
  function answer(given) {
    const text = given.trim();
    const key = text.toLowerCase().replace(/[^a-z0-9]/g, "");
    const named = own(site.names, text) ?? own(site.names, key);
    if (named) return { hits: [hit([named])], unknown: [] };
    const read = self.readPaste(text, site.paste);
    const topics = topicsFor(read, text);
    const ids = read.ids.length || topics.length ? read.ids : namedIds(text.toLowerCase());
    if (!ids.length && !topics.length) return { hits: byWords(text), unknown: [], isByWords: true };
    const unknown = ids.filter((id) => !hasPage(id));
    // With a link from another release, the words may still be those of an entry.
    const unlinked = unknown.length && text.replace(new RegExp(unknown.join("|"), "gi"), "");
    const alike = unlinked ? self.readPaste(unlinked, site.paste).ids : [];
    const keys = unique([...ids, ...alike, ...topics]).filter((each) => !unknown.includes(each));
    return { hits: keys.map((each) => hit([each])), unknown };
  }

  // Where to go on when nothing was found.
  const POINTERS = [
    { location: "breaks.html", title: "All breaks", text: "Nothing fits. Browse the whole list" },
    { location: "not-a-break.html", title: "Not a graph break", text: "Recompiles and errors" },
  ];

  return { answer, POINTERS, ranked, termsOf: (text) => wordsOf(text).map(stem) };
})();
