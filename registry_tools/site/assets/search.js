// The one search: explain/search.py makes its index, and scores it in the same way.
self.regtoolSearch = (() => {
  const PART_OF_A_WORD = 0.5;
  const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

  function wordsOf(text, { ignored, synonyms }) {
    const words = (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).filter(
      (word) => !ignored.includes(word),
    );
    const stem = (word) =>
      (own(synonyms, word) ?? word).replace(/(?<=[a-z]{3})(?:ing|ed|es|e|(?<!s)s)$/, "");
    return [...new Set(words.map(stem))];
  }

  function joinedNames(text) {
    const names = text.toLowerCase().match(/[a-z_]\w*(?:\.[a-z_]\w*)*/g) ?? [];
    const tails = names
      .filter((name) => name.includes("."))
      .map((name) => name.split(".").slice(-2).join("."));
    const parts = names.flatMap((name) => name.split("."));
    return [...tails, ...parts.filter((part) => /[^_]_+[^_]/.test(part))];
  }

  function strength(word, terms) {
    if (Object.hasOwn(terms, word) || word.length < 3) return own(terms, word) ?? 0;
    const longer = Object.keys(terms).filter((term) => term.startsWith(word));
    return PART_OF_A_WORD * Math.max(0, ...longer.map((term) => terms[term]));
  }

  // The documents that have every word, or failing that all but one of three or more.
  function ranked(query, documents, index) {
    const words = wordsOf(query, index);
    if (words.length > index.maxWords) return [];
    const names = joinedNames(query);
    const scored = documents.map((document) => {
      const strengths = words.map((word) => strength(word, document.terms));
      const whole = sum(names.map((name) => own(document.terms, name) ?? 0));
      const missing = strengths.filter((each) => !each).length;
      return { document, missing, score: (sum(strengths) + 3 * whole) * document.weight };
    });
    const fitting = scored.filter(({ score, missing }) => score && missing <= (words.length > 2));
    fitting.sort((a, b) => a.missing - b.missing || b.score - a.score);
    return fitting
      .filter(({ missing }) => missing === fitting[0].missing)
      .map(({ document }) => document);
  }

  function idsIn(text, pages) {
    const start = /^gb(0\d{0,2})$/i.exec(text.trim());
    if (start) return Object.keys(pages).filter((id) => id.startsWith("GB" + start[1]));
    const alone = /^(?:gb[-\s]*)?(\d{1,4})$/i.exec(text.trim());
    const found = alone
      ? [alone]
      : [
          ...text.matchAll(/\bgb(\d{4})\b/gi),
          ...text.replace(/\s/g, "").matchAll(/\/gb\/gb(\d{4})/gi),
        ];
    return [...new Set(found.map((match) => "GB" + match[1].padStart(4, "0")))];
  }

  // Each has a `gb_id`, and may have the `cause` that matched and its `anchor`.
  function byWords(query, index) {
    const named =
      own(index.names, query) ?? own(index.names, query.toLowerCase().replace(/[^a-z0-9]/g, ""));
    const hits = new Map(named ? [[named, { gb_id: named }]] : []);
    for (const document of ranked(query, index.documents, index)) {
      if (!hits.has(document.gb_id)) hits.set(document.gb_id, document);
    }
    return [...hits.values()];
  }

  // The swept functions whose name ends so, as in catalogue/functions.py.
  function functionsNamed(query, { names, answers, shorthands }) {
    let wanted = query.trim().toLowerCase().replace(/\(\)$/, "").replace(/^\./, "");
    for (const [short, full] of Object.entries(shorthands)) {
      if (wanted.startsWith(short)) wanted = full + wanted.slice(short.length);
    }
    return Object.keys(names)
      .filter((name) => `.${name.toLowerCase()}`.endsWith(`.${wanted}`))
      .map((name) => ({
        isFunction: true,
        location: `functions.html?text=${encodeURIComponent(name)}`,
        title: name,
        text: answers[names[name]],
      }));
  }

  const PART_OF_KIND = {
    recompile: "recompiles",
    "internal-error": "internal-errors",
    "compile-failure": "internal-errors",
    "backend-failure": "backend-failures",
    "user-error": "your-own-errors",
    "cudagraphs-skipped": "skipped-cuda-graphs",
  };

  // The parts of the guide for what a message shows.
  function partsFor(text, read, paste) {
    const shows = (name) => new RegExp(paste.patterns[name]).test(text);
    const finer = [
      shows("outOfMemory") && "out-of-memory",
      read.other.length && shows("guardOnData") && "data-dependent-guards",
    ].filter(Boolean);
    const isVague = (kind) => finer.length && ["user-error", "compile-failure"].includes(kind);
    const parts = read.other.filter((kind) => !isVague(kind)).map((kind) => PART_OF_KIND[kind]);
    const isLimit = read.ids.includes(paste.limitId);
    return [...new Set([isLimit && "recompile-limit", ...finer, ...parts].filter(Boolean))];
  }

  // The one answer to a message, an id or some words: for the box, the header and the table.
  function answer(text) {
    const { index, pages, paste, guide, functions } = self.REGTOOL_SITE;
    const isKnown = (id) => Object.hasOwn(pages, id);
    const read = self.readPaste(text, paste);
    const parts = partsFor(text, read, paste);
    const isMessage = read.ids.length || read.other.length || parts.length;
    const ids = isMessage ? read.ids : idsIn(text, pages);
    const unknown = ids.filter((id) => !isKnown(id));
    // With an id from another release, the words of the message may still be those of an entry.
    const unlinked = text.replace(/gb\d{4}/gi, (id) => (isKnown(id.toUpperCase()) ? id : ""));
    const alike = unknown.length ? self.readPaste(unlinked, paste).ids : [];
    let [breaks, before, after] = [[...new Set([...ids, ...alike])].map((id) => ({ gb_id: id })), [], []];
    if (!isMessage && !ids.length) {
      breaks = byWords(text, index);
      const words = wordsOf(text, index);
      const fitting = ranked(text, guide, index);
      const isAbout = ({ terms }) => words.every((word) => own(terms, word) > 1);
      [before, after] = [fitting.filter(isAbout), fitting.filter((each) => !isAbout(each))];
      if (new RegExp(paste.patterns.errorLine).test(text)) parts.push("your-own-errors");
    }
    const listed = parts.map((part) => guide.find((each) => each.location.endsWith("#" + part)));
    const hits = breaks
      .filter((hit) => isKnown(hit.gb_id))
      .map(({ gb_id, cause, anchor }) => ({
        gb_id,
        location: `gb/${gb_id.toLowerCase()}.html${anchor ? "#" + anchor : ""}`,
        title: pages[gb_id],
        text: cause,
      }));
    // A bare word, such as `item`, may well be meant as a word.
    hits.splice(text.includes(".") ? 0 : 1, 0, ...functionsNamed(text, functions));
    const isUnidentified = read.other.includes("unidentified-break");
    return { hits: [...new Set([...before, ...hits, ...listed, ...after])], unknown, isUnidentified };
  }

  return { answer, ranked, wordsOf };
})();
