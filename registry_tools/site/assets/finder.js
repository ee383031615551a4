// The box: from a pasted message, an id or a few words to the pages that fit.
(() => {
  const { label } = window.REGTOOL_SITE;
  const { answer, POINTERS } = window.regtoolSearch;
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
    const { hits, unknown, isByWords } = answer(box.value);
    const isLost = box.value.trim() && !hits.length;
    const cards = (isLost ? POINTERS : hits).map(({ gb_id, location, title, text }) =>
      gb_id ? card(location, gb_id, title, text) : card(location, title, text),
    );
    list.replaceChildren(...cards);
    const remarks = [
      unknown.length && `${unknown.join(", ")}: not in this release, ${label}.`,
      isLost && !unknown.length && "Nothing was recognised. Try other words, or the whole message.",
      hits.length > 1 && `${hits.length} ${isByWords ? "pages have such words" : "matches"}.`,
    ];
    status.textContent = remarks.filter(Boolean).join(" ");
    return hits;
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
    if (update().length) list.querySelector("a").click();
  });
  window.addEventListener("pageshow", update);
})();
