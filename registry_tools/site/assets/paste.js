// Reads a paste as `regtool triage` does, with the phrases that site/paste_data.py hands over.
// tests/site/paste_cases.json holds both to the same answers.
self.readPaste = (paste, data) => {
  const pattern = (name, flags) => new RegExp(data.patterns[name], flags);
  const bare = (text) => text.replace(/[\s`]/g, "");
  const { errors: ERRORS, lead: LEAD } = data;

  function plainLines() {
    const escaped = pattern("escapedMessage");
    const lines = paste
      .replace(pattern("colour", "g"), "")
      .replaceAll("\0", "")
      .replace(pattern("box", "g"), " ");
    return lines.split(/\r\n?|\n/).flatMap((line) => {
      if (/^\{.*\}\s*$/.test(line)) {
        try {
          const entry = JSON.parse(line);
          const texts = data.messageKeys.map((name) => entry[name]);
          line =
            texts
              .filter((text) => typeof text === "string")
              .join("\n")
              .replace(/\n$/, "") || (entry.log ? "" : line);
        } catch {
          // It only looked like JSON.
        }
      }
      for (let round = 0; round < 2 && escaped.test(line); round++) {
        line = line.replace(pattern("escape", "g"), (found) => data.unescaped[found] ?? found[1]);
      }
      return line
        .replace(pattern("barEnd", "g"), "$&\n")
        .split("\n")
        .map((part) => part.replace(pattern("asciiBox"), "$1$2"));
    });
  }

  // What stands before two different phrases that start a line is a prefix.
  function learnPrefix(lines) {
    const [opening, header, seen] = [pattern("lineOpening"), pattern("header"), new Map()];
    lines.forEach((line, index) => {
      const found = opening.exec(line.slice(0, 340));
      const prefix = found && line.slice(0, found.index).trim();
      if (!prefix || header.test(prefix)) return;
      const escapedPrefix = prefix
        .replace(/[^\w\s]/g, "\\$&")
        .replace(/\d+/g, "\\d+")
        .replace(/\s+/g, "\\s+");
      const shape = escapedPrefix + (/[a-z]$/i.test(prefix) ? "(?!\\w)" : "");
      const phrases = seen.get(shape) ?? seen.set(shape, new Set()).get(shape);
      const before = (lines[index - 1] ?? "").trimStart();
      phrases.add(found[0]);
      if (
        found[0] === "Explanation:" &&
        !before.includes(found[0]) &&
        new RegExp(`^${shape}`).test(before)
      )
        phrases.add("type");
    });
    const shapes = [...seen.keys()].filter((shape) => seen.get(shape).size > 1).slice(-40);
    shapes.sort((a, b) => b.length - a.length);
    return new RegExp(`^\\s{0,80}(?:${[...shapes, data.rank].join("|")})`);
  }

  // One text for each process, cut where a record of torch's logger starts.
  function stretches() {
    const lines = plainLines();
    const [prefix, time, label] = [learnPrefix(lines), pattern("time", "g"), pattern("label", "g")];
    const labelsOf = (text) => text.slice(-300).replace(time, " ").match(label) ?? [];
    const [all, open, firstLabels] = [[], new Map(), new Map()];
    let process = "";
    const add = (text, stamp) => {
      if (!open.has(process) || (stamp && stamp !== open.get(process).stamp)) {
        all.push({ stamp, lines: [] });
        open.set(process, all.at(-1));
      }
      open.get(process).lines.push(text.replace(/^ /, ""));
    };
    const addUnstamped = (line) => {
      const found = prefix.exec(line);
      if (found) process = labelsOf(found[0]).join();
      else if (/^\s*(Traceback \(most|torch\._dynamo\.exc\.)/.test(line)) process = "";
      add(found ? line.slice(found[0].length) : " " + line);
    };
    const text = lines.join("\n");
    const headers = [...text.matchAll(pattern("header", "g"))];
    let pending = text.slice(0, headers[0]?.index).split("\n");
    headers.forEach((header, index) => {
      const before = pending.pop() ?? "";
      let labels = labelsOf(before);
      pending.forEach(addUnstamped);
      if (before.length > 300) addUnstamped(before); // too long for a prefix
      const stamp = [
        header.groups.pid,
        header.groups.time,
        bare(header.groups.source ?? ""),
      ].join();
      const first = firstLabels.get(stamp) ?? firstLabels.set(stamp, labels).get(stamp);
      if (
        labels.every((each) => first.includes(each)) ||
        first.every((each) => labels.includes(each))
      )
        labels = first;
      process = [...labels, header.groups.pid].join();
      pending = text.slice(header.index + header[0].length, headers[index + 1]?.index).split("\n");
      if (pending.length === 1 && before.trim() && pending[0].endsWith(before))
        pending = [pending[0].slice(0, -before.length), before];
      add(pending.shift(), stamp);
    });
    pending.forEach(addUnstamped);
    return all.map((each) => ({ text: each.lines.join("\n"), isLogged: Boolean(each.stamp) }));
  }

  const anchor = pattern("anchor", "g");
  function sections(text) {
    const found = [];
    let skipTo = 0;
    for (const match of text.matchAll(anchor)) {
      if (match.index < skipTo) continue;
      const name = Object.keys(match.groups)
        .find((key) => match.groups[key] === "" && /_\d+$/.test(key))
        .replace(/_\d+$/, "");
      const end = match.index + match[0].length;
      found.push({
        name,
        match,
        end,
        before: text.slice(Math.max(match.index - LEAD, 0), match.index),
      });
      if (name === "echo") {
        const rest = text.slice(end, end + data.maxEcho);
        const ends = data.echoEndings.map((each) => rest.indexOf(each));
        skipTo = end + (ends.find((at) => at >= 0) ?? rest.length);
      }
    }
    let end = text.length;
    for (const section of [...found].reverse()) {
      section.body = text.slice(section.end, end);
      if (data.labels.includes(section.name)) end = section.match.index;
    }
    return found;
  }

  function oldWording(text) {
    const subject = bare(text.slice(0, LEAD).trim().split("\n\n")[0]).replace(/^['"]+/, "");
    return data.oldWordings.find(
      ([parts]) => subject.startsWith(parts[0]) && parts.every((part) => subject.includes(part)),
    )?.[1];
  }

  // A record here holds only its first message, which is the cause.
  function records({ text, isLogged }) {
    const all = [];
    let record, message, isOpen, isChained, inLogRecord;
    const start = (kind, first) => {
      all.push((record = { kind, first }));
      [message, isOpen, isChained] = [first, true, false];
    };
    const openAs = (...kinds) =>
      kinds.includes(record?.kind) && (isOpen || isChained || inLogRecord);
    const isBreak = () => ["logged", "raised"].includes(record?.kind);
    const inMessage = () => isOpen && message;
    const isQuoted = () =>
      inMessage() || openAs("internal-error", "backend-failure") || (isBreak() && isChained);
    const newMessage = (fields) => {
      if (openAs("traceback", "user-error", "compile-failure")) record.kind = "raised";
      else if (!isBreak() || (record.first && !isChained && !inLogRecord)) start("raised");
      [message, isOpen, isChained] = [fields, true, false];
      record.first ??= message;
    };
    const fail = (kind) => {
      if (!openAs("traceback", ...ERRORS)) start(kind);
      [record.kind, message, isOpen, isChained] = [kind, undefined, true, false];
    };
    const startLogged = ({ match }, kind = "logged") => {
      start(kind);
      inLogRecord = isLogged && match.index <= 1;
    };
    const warn = (name) => start("warning", { keywords: data.keywords[name] });
    const limit = () => start("limit", { keywords: data.keywords.limit });
    const close = () => (isOpen = false);
    const endError = () => {
      if (!isBreak() && !ERRORS.includes(record?.kind)) fail("compile-failure");
      record.isDoubtful = isOpen = false;
    };
    const readers = {
      logged(section) {
        startLogged(section);
        const reason = /^\s*Reason:(\s*\S[^]*)/.exec(section.body.slice(0, LEAD));
        if (reason) newMessage({ lead: reason[1] });
      },
      logged_stack(section) {
        if (inMessage()?.keywords === data.keywords.item) return close();
        if (section.before.trimEnd().endsWith("captured graph.")) warn("item");
        else readers.unresumed(section);
        close();
      },
      old_logged(section) {
        const hasStack = text.startsWith("from user code at", section.end + section.body.length);
        if (inMessage() || !(hasStack || oldWording(section.body))) return;
        startLogged(section);
        newMessage({ lead: section.body.slice(0, LEAD) });
      },
      unresumed(section) {
        startLogged(section);
        isChained = true;
      },
      suppressed(section) {
        startLogged(section, "compile-failure");
        isChained = true;
      },
      item_warning: () => warn("item"),
      item_advice: () => (!inMessage() || record.kind === "warning") && warn("item"),
      untraceable: () => (!inMessage() || record.kind === "warning") && warn("untraceable"),
      untraceable_advice: () => inMessage() || warn("untraceable"),
      python_warning: ({ before, body }) =>
        pattern("warningSource").test(before) && start("warning", { explanation: body }),
      limit_warning: limit,
      limit_reason({ before, body }) {
        if (
          !inMessage() &&
          (/function:\s*'/.test(before) || /^\s*\d+\/\d+: |recompilation/.test(body))
        )
          limit();
      },
      limit_error: () => (record?.kind === "raised" && isChained ? (isChained = false) : limit()),
      recompile: () => start("recompile"),
      cudagraphs: ({ body }) => body.trim().length > 1 && start("cudagraphs-skipped"),
      traceback({ body }) {
        if (!record || !(isChained || inLogRecord)) start("traceback");
        [message, isOpen] = [undefined, true];
        if (
          record.kind === "traceback" &&
          pattern("compilerPath").test(body) &&
          pattern("errorLine").test(body)
        )
          record.kind = "user-error";
      },
      chain: () => ([message, isChained] = [undefined, true]),
      reason: ({ body }) => newMessage({ lead: body.slice(0, LEAD) }),
      explained(section) {
        start("logged");
        readers.reason(section);
      },
      explained_stack: close,
      internal_error: () => fail("internal-error"),
      backend_failure: () => fail("backend-failure"),
      backend_named: () => isQuoted() || fail("backend-failure"),
      backend_error({ match, body }) {
        if (!isQuoted() && (!match[0].endsWith(".") || pattern("errorName", "y").test(body)))
          fail("backend-failure");
      },
      program_error({ match, body }) {
        if (!isQuoted() && (!match[0].startsWith("Not") || pattern("constraintDetail").test(body)))
          fail("user-error");
      },
      dynamo_error({ body }) {
        const name = pattern("errorName", "y").exec(body);
        if (!name || pattern("anchor", "y").test(body) || isQuoted()) return;
        const lead = body.slice(name[0].length, LEAD);
        if (oldWording(lead)) newMessage({ lead, isNamed: true });
        else fail(Object.hasOwn(data.errorKinds, name[1]) ? data.errorKinds[name[1]] : "compile-failure");
      },
      raised({ before, body }) {
        const isNamed = /(_dynamo\.exc\.|Reason:)$/.test(bare(before));
        if (!isNamed && (inMessage() || !pattern("lineStart").test("\n" + before))) return;
        const isCompiled = openAs(...ERRORS);
        if (!inMessage() || message.lead?.trim()) newMessage({});
        Object.assign(message, { lead: body.slice(0, LEAD), isNamed: true });
        if (record.kind === "raised" && record.first === message)
          record.isDoubtful = !isNamed && !isCompiled;
      },
      explanation({ before, body }) {
        if (!message || message.explanation !== undefined || message.id || message.keywords)
          newMessage({});
        Object.assign(message, { lead: before, explanation: body });
        message.isNamed ||= before.endsWith("\n  ") || before.includes("_dynamo.exc.");
        [record.isDoubtful, isOpen] = [false, true];
      },
      hint: () => message && (message.isNamed = true),
      context() {
        if (!record) newMessage({});
        readers.hint();
      },
      link({ match }) {
        if (!message || message.id || ["warning", "limit"].includes(record.kind)) newMessage({});
        message.id = "GB" + bare(match.groups.id);
        close();
      },
      error_stack: ({ body }) => (/^[:\s]*File/.test(body) ? endError() : close()),
      error_trailer: endError,
      stack: close,
      trailer: close,
      echo() {},
      details() {},
      skipped() {},
    };
    for (const section of sections(text)) readers[section.name](section);
    return all.filter((each) => each.kind !== "traceback");
  }

  const types = data.types
    .map(([name, id]) => ({ name, id, key: bare(name) }))
    .filter((type) => type.key);
  types.sort((a, b) => b.key.length - a.key.length);
  const withWords = (words) =>
    words && types.findLast((type) => words.every((word) => type.name.includes(word)))?.id;

  function byType({ keywords, lead = "", explanation }) {
    if (keywords) return withWords(keywords);
    const cut = [...lead.matchAll(pattern("operatorLine", "g"))].at(-1)?.index;
    if (
      cut !== undefined &&
      lead.slice(cut).split("\n").length <= 4 &&
      !lead.includes("Explanation", cut)
    )
      lead = lead.slice(0, cut);
    if (explanation === undefined) {
      const candidates = [...lead.split("\n\n").slice(0, 2), lead.trim().split("\n")[0]].map(bare);
      return (
        candidates.map((key) => types.find((type) => type.key === key)).find(Boolean)?.id ??
        withWords(oldWording(lead))
      );
    }
    const subject = bare(lead);
    return types.find(({ key }) => {
      if (!subject.endsWith(key)) return false;
      const start = key
        .split("")
        .reduceRight((end, char) => lead.lastIndexOf(char, end - 1), lead.length);
      return !lead.slice(0, start).trim() || pattern("typeStart").test(lead.slice(0, start));
    })?.id;
  }

  function proseMatched(subject, [first, ...rest]) {
    if (!subject.startsWith(first)) return first.startsWith(subject) ? subject.length : 0;
    let [matched, position] = [first.length, first.length];
    for (const part of rest) {
      const found = subject.indexOf(part, position);
      if (found < 0) {
        const cut = subject.indexOf(part.slice(0, 12), position);
        return cut >= 0 && part.startsWith(subject.slice(cut)) ? matched + subject.length - cut : 0;
      }
      [matched, position] = [matched + part.length, found + part.length];
    }
    return matched;
  }

  // `strict` is for text that nothing marks as an explanation, and so may be anybody's prose.
  function byExplanation(text, strict) {
    const subject = bare(text);
    const scored = data.explanations
      .filter(([, parts]) => !strict || parts[0].length >= data.minOpening)
      .map(([id, parts]) => [id, proseMatched(subject, parts)]);
    const highest = Math.max(
      data.minProse + (strict ? 10 : 0),
      ...scored.map(([, score]) => score),
    );
    const best = new Set(scored.filter(([, score]) => score === highest).map(([id]) => id));
    return best.size === 1 ? [...best][0] : undefined;
  }

  const [ids, other, texts] = [new Set(), new Set(), stretches()];
  const found = texts.flatMap(records);
  for (const { kind, first, isDoubtful } of found) {
    const id =
      first &&
      (first.id ?? byType(first) ?? (first.explanation && byExplanation(first.explanation)));
    if (id) ids.add(id);
    else if (kind === "raised") {
      if (!isDoubtful && (first.isNamed || first.explanation === undefined))
        other.add("unidentified-break");
    } else if (kind !== "warning")
      other.add(["logged", "limit"].includes(kind) ? "unidentified-break" : kind);
  }
  if (!found.length) {
    const lines = (texts.find(({ text }) => text.trim())?.text ?? "").trim().split("\n", 60);
    const named = lines.map((_, index) =>
      byExplanation(lines.slice(index).join("\n").slice(0, 3000), true),
    );
    named.filter(Boolean).forEach((id) => ids.add(id));
  }
  return { ids: [...ids], other: [...other] };
};
