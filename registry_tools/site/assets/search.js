// The one search: catalogue/search.py makes its index, and scores it in the same way.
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

  function idsIn(text) {
    const alone = /^(?:gb[-\s]*)?(\d{1,4})$/i.exec(text.trim());
    const found = alone
      ? [alone]
      : [
          ...text.matchAll(/\bgb(\d{4})\b/gi),
          ...text.replace(/\s/g, "").matchAll(/\/gb\/gb(\d{4})/gi),
        ];
    return [...new Set(found.map((match) => "GB" + match[1].padStart(4, "0")))];
  }

  // Each hit has a `gb_id`, and may have the `cause` that matched and its `anchor`.
  function search(query, index) {
    const ids = idsIn(query);
    if (ids.length) return ids.map((id) => ({ gb_id: id }));
    const named =
      own(index.names, query) ?? own(index.names, query.toLowerCase().replace(/[^a-z0-9]/g, ""));
    const hits = new Map(named ? [[named, { gb_id: named }]] : []);
    for (const document of ranked(query, index.documents, index)) {
      if (!hits.has(document.gb_id)) hits.set(document.gb_id, document);
    }
    return [...hits.values()];
  }

  const address = (hit) =>
    `gb/${hit.gb_id.toLowerCase()}.html${hit.anchor ? "#" + hit.anchor : ""}`;

  return { search, ranked, wordsOf, address };
})();
