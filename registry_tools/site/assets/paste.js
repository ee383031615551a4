// Which pages a paste is about. It finds no places and counts nothing, so it only looks for
// torch's phrases, which site/search_data.py hands over as patterns. The tests hold it to the
// answers of `regtool triage`.
self.readPaste = (paste, data) => {
  const LEAD = 700;
  const pattern = (name, flags) => new RegExp(data.patterns[name], flags);
  const bare = (text) => text.replace(/[\s`]/g, "");
  const unescaped = (text) =>
    text.replace(pattern("escape", "g"), (found) => data.unescaped[found] ?? found[1]);
  const signIn = (text, signs) => signs.find(([, sign]) => new RegExp(sign).test(text))?.[0];
  const isId = (found) => /^GB\d/.test(found);

  // The text without decoration, and with the lines of each process together.
  function plain() {
    let text = paste.replace(pattern("jsonLine", "g"), (_, message) => unescaped(message));
    text = text.replace(pattern("colour", "g"), "").replace(/\r\n?/g, "\n");
    text = text.replace(pattern("box", "g"), " ");
    for (let round = 0; round < 2 && pattern("escapedMessage").test(text); round++) {
      text = unescaped(text);
    }
    const lines = text.split(pattern("prefix"));
    const writers = ["", ...(text.match(pattern("prefix", "g")) ?? [])];
    const byProcess = new Map();
    writers.forEach((prefix, place) => {
      const process = [...new Set(prefix.match(pattern("process", "g")))].join();
      byProcess.set(process, `${byProcess.get(process) ?? ""}\n${lines[place]}`);
    });
    return [...byProcess.values()].join("\n").replace(pattern("echo", "g"), "");
  }

  // The type with which the text after a heading, such as `Unsupported:`, starts.
  function typeAfter(text) {
    const lead = text.split(pattern("afterType"), 1)[0];
    const keys = [lead, lead.split(/\n\s*\n/, 1)[0], lead.split("\n", 1)[0]].map(bare);
    const old = keys[1];
    const fits = ([parts]) => old.startsWith(parts[0]) && parts.every((part) => old.includes(part));
    return (data.types.find(([key]) => keys.includes(key)) ?? data.oldWordings.find(fits))?.[1];
  }

  // The type with which the text before `Explanation:` ends.
  function typeBefore(lead) {
    const key = bare(lead);
    return data.types.find(([type]) => {
      if (!type || !key.endsWith(type)) return false;
      const start = [...type].reduceRight((end, x) => lead.lastIndexOf(x, end - 1), lead.length);
      return pattern("typeStart").test("\n" + lead.slice(0, start));
    })?.[1];
  }

  // How much of a template's prose the text has; 0 where it departs from the template.
  function proseMatched(text, [first, ...rest]) {
    if (!text.startsWith(first)) return first.startsWith(text) ? text.length : 0;
    let [matched, position] = [first.length, first.length];
    for (const part of rest) {
      const found = text.indexOf(part, position);
      if (found < 0) {
        const cut = text.indexOf(part.slice(0, 12), position);
        return cut >= 0 && part.startsWith(text.slice(cut)) ? matched + text.length - cut : 0;
      }
      [matched, position] = [matched + part.length, found + part.length];
    }
    return matched;
  }

  // `isStrict` is for text that nothing marks as an explanation, and so may be anybody's prose.
  function byExplanation(text, isStrict) {
    const key = bare(text.slice(0, 3000));
    const scored = data.explanations
      .filter(([, parts]) => !isStrict || parts[0].length >= data.minOpening)
      .map(([id, parts]) => [id, proseMatched(key, parts)]);
    const highest = Math.max(data.minProse + (isStrict ? 10 : 0), ...scored.map(([, x]) => x));
    const best = new Set(scored.filter(([, score]) => score === highest).map(([id]) => id));
    return best.size === 1 ? [...best][0] : undefined;
  }

  // The ids in a text that has no link but at its end, or else the kind of what it shows.
  function read(text) {
    const link = pattern("link").exec(text);
    if (link) return ["GB" + bare(link[0]).slice(-4)];
    const after = (found) => text.slice(found.index + found[0].length, found.index + 3000);
    const named = [...text.matchAll(pattern("heading", "g"))].map((x) => typeAfter(after(x)));
    const explained = [...text.matchAll(pattern("explanation", "g"))].map(
      (found, place) =>
        typeBefore(text.slice(Math.max(found.index - LEAD, 0), found.index)) ??
        (place || !named.some(Boolean) ? byExplanation(after(found)) : undefined),
    );
    const ids = [...named, ...explained].filter(Boolean);
    return ids.length ? ids : [signIn(text, data.signs)].filter(Boolean);
  }

  // A report is one log record, warning or chain of exceptions. A chain counts as its first break.
  function readReport(report) {
    const found = report.replace(pattern("end", "g"), "$&\0").split("\0").flatMap(read);
    if (!pattern("chain").test(report)) return found;
    return [found.find(isId) ?? found[0], found.find((x) => x === "internal-error")];
  }

  const text = plain();
  let found = text.split(pattern("start")).flatMap(readReport).filter(Boolean);
  if (!found.length) {
    const lines = text.trim().split("\n", 60);
    found = lines.map((_, place) => byExplanation(lines.slice(place).join("\n"), true));
  }
  if (!found.some(Boolean)) found = [signIn(text, data.weakSigns)];
  found = [...new Set(found.filter(Boolean))];
  return { ids: found.filter(isId), other: found.filter((each) => !isId(each)) };
};
