// The home page's box: from a pasted message, an id or a few words to the pages that fit.
(() => {
  const breaks = window.REGTOOL_BREAKS;
  const form = document.getElementById("finder");
  const box = document.getElementById("paste");
  const status = document.getElementById("finder-status");
  const list = document.getElementById("matches");
  const MAX_SHOWN = 12;
  const OTHER = {
    "unidentified-break": "a graph break that fits no entry of this release",
    "user-error": "an error of the program itself",
    "internal-error": "an internal error of Dynamo",
    "backend-failure": "a failure of the backend",
    "compile-failure": "a failed compile",
    "cudagraphs-skipped": "CUDA graphs that were skipped",
    recompile: "a recompile",
  };

  function idsIn(text) {
    const alone = text.trim().match(/^(?:gb-?)?(\d{1,4})$/i);
    const found = alone ? [alone] : [...text.matchAll(/\bgb(\d{4})\b/gi), ...text.replace(/\s/g, "").matchAll(/\/gb\/gb(\d{4})/gi)];
    return [...new Set(found.map((match) => "GB" + match[1].padStart(4, "0")))];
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
    const text = box.value;
    const read = window.readPaste(text, window.REGTOOL_PASTE);
    const ids = read.ids.length || read.other.length ? read.ids : idsIn(text);
    const found = ids.length || read.other.length ? ids.flatMap((id) => byId.get(id) || []) : byWords(text);
    const unknown = ids.filter((id) => !byId.has(id));
    list.replaceChildren(...found.slice(0, MAX_SHOWN).map(card));
    if (unknown.length) status.textContent = `${unknown.join(", ")}: not in this release of torch.`;
    else if (found.length > MAX_SHOWN) status.textContent = `The first ${MAX_SHOWN} of ${found.length} matches.`;
    else status.textContent = found.length || read.other.length || !text.trim() ? "" : "No graph break was recognised. Paste more of the message, or use the search above.";
    if (read.other.length) status.append(` The text shows ${read.other.map((kind) => OTHER[kind]).join(", and ")}. `);
    if (read.other.some((kind) => kind !== "unidentified-break")) {
      const guide = status.appendChild(document.createElement("a"));
      guide.href = "not-a-break.html";
      guide.textContent = "What is not a graph break";
    }
  }

  for (const entry of breaks) {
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
