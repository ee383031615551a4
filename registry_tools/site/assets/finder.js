// The box: from a pasted message, an id or a few words to the pages that fit.
(() => {
  const { index, label, pages, paste } = window.REGTOOL_SITE;
  const { search, address } = window.regtoolSearch;
  const root = new URL("..", document.currentScript.src);
  const form = document.getElementById("finder");
  const box = document.getElementById("paste");
  const status = document.getElementById("finder-status");
  const list = document.getElementById("matches");

  // What is no graph break: its part of the guide, its name, and what it is.
  const GUIDE = {
    recompile: [
      "recompiles",
      "A recompile",
      "An assumption failed, so the function was compiled again",
    ],
    limit: [
      "recompile-limit",
      "The recompile limit",
      "Dynamo gave up compiling this function again",
    ],
    guard: [
      "data-dependent-guards",
      "A guard on data",
      "The code branches on a value that is not known yet",
    ],
    "internal-error": [
      "internal-errors",
      "An internal error",
      "A bug in Dynamo, or in an extension",
    ],
    "backend-failure": [
      "backend-failures",
      "A backend failure",
      "Tracing worked, and generating code failed",
    ],
    "compile-failure": ["internal-errors", "A failed compile", "It names no graph break"],
    "user-error": [
      "your-own-errors",
      "An error of the program",
      "Check whether it occurs uncompiled too",
    ],
    memory: ["out-of-memory", "Out of memory", "The device had too little memory"],
    "cudagraphs-skipped": [
      "skipped-cuda-graphs",
      "Skipped CUDA graphs",
      "The code is right, but may be slow",
    ],
  };
  // These are finer than the kinds that `readPaste` tells apart.
  const SIGNS = {
    limit: /(?:recompile|cache_size)_limit/,
    guard:
      /Could\s+not\s+(?:guard\s+on|extract\s+specialized\s+integer\s+from)\s+data-\s*dependent/i,
    memory: /out\s+of\s+memory|OutOfMemoryError|can't allocate memory/i,
  };

  function card(href, ...texts) {
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = new URL(href, root);
    ["b", "span", "small"].forEach((tag, place) => {
      if (texts[place]) link.appendChild(document.createElement(tag)).textContent = texts[place];
    });
    return item;
  }

  function guideCard(kind) {
    const [anchor, name, meaning] = GUIDE[kind];
    return card(`not-a-break.html#${anchor}`, name, meaning, "Not a graph break. See what to do");
  }

  function update() {
    const text = box.value;
    const read = window.readPaste(text, paste);
    const signs = Object.keys(SIGNS).filter((kind) => SIGNS[kind].test(text));
    const isExplained = signs.some((kind) => kind !== "limit");
    const isVague = (kind) => isExplained && ["user-error", "compile-failure"].includes(kind);
    const kinds = [...signs, ...read.other.filter((kind) => kind in GUIDE && !isVague(kind))];
    const isMessage = read.ids.length || read.other.length || signs.length;
    const hits = isMessage ? read.ids.map((id) => ({ gb_id: id })) : search(text, index);
    const known = hits.filter((hit) => Object.hasOwn(pages, hit.gb_id));
    const cards = known.map((hit) => card(address(hit), hit.gb_id, pages[hit.gb_id], hit.cause));
    list.replaceChildren(...cards, ...kinds.map(guideCard));

    const unknown = hits.filter((hit) => !known.includes(hit)).map((hit) => hit.gb_id);
    const remarks = [
      unknown.length && `${unknown.join(", ")}: not in this release, ${label}.`,
      read.other.includes("unidentified-break") &&
        `The text shows a graph break that fits no entry of ${label}.`,
      list.children.length > 1 && `${list.children.length} matches.`,
    ].filter(Boolean);
    if (text.trim() && !remarks.length && !list.children.length) {
      remarks.push("Nothing was recognised. Try fewer words, or paste the whole message.");
    }
    status.textContent = remarks.join(" ");
  }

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
