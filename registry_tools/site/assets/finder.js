// The box: from a pasted message, an id or a few words to the pages that fit.
(() => {
  const { label } = window.REGTOOL_SITE;
  const { answer } = window.regtoolSearch;
  const root = new URL("..", document.currentScript.src);
  const form = document.getElementById("finder");
  const box = document.getElementById("paste");
  const status = document.getElementById("finder-status");
  const list = document.getElementById("matches");

  function card(href, ...texts) {
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = new URL(href, root);
    ["b", "span", "small"].forEach((tag, place) => {
      if (texts[place]) link.appendChild(document.createElement(tag)).textContent = texts[place];
    });
    return item;
  }

  function update() {
    const text = box.value;
    const { hits, unknown, isUnidentified } = answer(text);
    const cards = hits.map(({ gb_id, location, title, text, isFunction }) =>
      gb_id
        ? card(location, gb_id, title, text)
        : card(location, title, text, !isFunction && "Not a graph break. See what to do"),
    );
    list.replaceChildren(...cards);

    const remarks = [
      unknown.length && `${unknown.join(", ")}: not in this release, ${label}.`,
      isUnidentified && `The text shows a graph break that fits no entry of ${label}.`,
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
