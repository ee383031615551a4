// The home page's box: from a pasted message, an id or a few words to the pages that fit.
(() => {
  const breaks = window.REGTOOL_BREAKS;
  const form = document.getElementById("finder");
  const box = document.getElementById("paste");
  const status = document.getElementById("finder-status");
  const list = document.getElementById("matches");
  const MAX_PASTE = 1000000;
  const MAX_SHOWN = 12;
  const MIN_PROSE = 40;

  // Wrapping, boxes, colours and escapes all come down to characters that can be dropped.
  const squash = (text) => text.replace(/\x1b\[[0-9;]*m|\\n|\\(?=['"])|[\s\u2500-\u257f]/g, "");

  function idsIn(text) {
    const alone = text.trim().match(/^(?:gb-?)?(\d{1,4})$/i);
    const found = alone ? [alone] : [...text.matchAll(/\bgb(\d{4})\b/gi), ...squash(text).matchAll(/\/gb\/gb(\d{4})/gi)];
    return [...new Set(found.map((match) => "GB" + match[1].padStart(4, "0")))];
  }

  // A type counts where it ends the text before an explanation, so that prose is no match.
  function byType(text) {
    const lines = text.replaceAll("\\n", "\n").split("\n").filter((line) => line.trim());
    const leads = [squash(text)].filter(() => lines.length === 1);
    lines.forEach((line, index) => {
      const at = line.indexOf("Explanation:");
      const before = lines.slice(Math.max(index - 3, 0), index).filter((each) => !each.includes("Higher Order Operator:"));
      if (at >= 0) leads.push(squash(before.join("")), squash(line.slice(0, at)));
      else if (/Unsupported: |Graph Break Reason: /.test(line)) leads.push(squash(line));
    });
    return [...new Set(leads)].flatMap((lead) => {
      const fits = breaks.flatMap((entry) => entry.names.filter((name) => lead.endsWith(name)).map((name) => [name.length, entry]));
      return fits.sort((a, b) => b[0] - a[0]).slice(0, 1).map((fit) => fit[1]);
    });
  }

  function byExplanation(text) {
    const flat = squash(text);
    const matched = (parts) => parts.filter((part) => flat.includes(part)).join("").length;
    const scored = breaks.map((entry) => [Math.max(0, ...entry.phrases.map(matched)), entry]);
    return scored.filter((fit) => fit[0] >= MIN_PROSE).sort((a, b) => b[0] - a[0]).map((fit) => fit[1]);
  }

  function byWords(text) {
    const words = text.toLowerCase().match(/\w+/g) || [];
    if (!words.length || words.length > 12) return [];
    const fits = breaks.filter((entry) => words.every((word) => entry.words.includes(word)));
    return fits.sort((a, b) => b.live - a.live);
  }

  function card(entry) {
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = `gb/${entry.id.toLowerCase()}.html`;
    link.appendChild(document.createElement("b")).textContent = entry.id;
    link.appendChild(document.createElement("span")).textContent = entry.types[0];
    return item;
  }

  function update() {
    const text = box.value.slice(0, MAX_PASTE);
    const ids = idsIn(text);
    let found = [...new Set([...byType(text), ...ids.flatMap((id) => byId.get(id) || [])])];
    if (!found.length && !ids.length) found = byExplanation(text);
    if (!found.length && !ids.length) found = byWords(text);
    const unknown = ids.filter((id) => !byId.has(id));
    list.replaceChildren(...found.slice(0, MAX_SHOWN).map(card));
    if (unknown.length) status.textContent = `${unknown.join(", ")}: not in this release of torch.`;
    else if (found.length > MAX_SHOWN) status.textContent = `The first ${MAX_SHOWN} of ${found.length} matches.`;
    else status.textContent = found.length || !text.trim() ? "" : "No graph break was recognised. Paste more of the message, or use the search above.";
  }

  for (const entry of breaks) {
    entry.names = entry.types.map(squash).filter(Boolean);
    entry.words = `${entry.types.join(" ")} ${entry.causes}`.toLowerCase();
  }
  const byId = new Map(breaks.map((entry) => [entry.id, entry]));
  box.addEventListener("input", update);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    update();
    list.querySelector("a")?.click();
  });
  window.addEventListener("pageshow", update);
})();
