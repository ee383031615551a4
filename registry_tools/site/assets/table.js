// The table of all breaks: its filters and its order, both kept in the address.
(() => {
  const { answer } = window.regtoolSearch;
  const form = document.getElementById("filters");
  const body = document.querySelector("#breaks tbody");
  const headers = [...document.querySelectorAll("#breaks th")];
  const rows = new Map([...body.rows].map((row) => [row.dataset.id, row]));
  const collator = new Intl.Collator("en", { numeric: true });

  // `sort` is the name of a column, after a minus where the order is descending.
  function sorted(shown, sort) {
    const column = headers.findIndex((header) => header.dataset.sort === sort.replace(/^-/, ""));
    const sign = sort.startsWith("-") ? -1 : 1;
    headers.forEach((header, place) => {
      header.setAttribute(
        "aria-sort",
        place !== column ? "none" : sign < 0 ? "descending" : "ascending",
      );
    });
    const text = (row) => row.cells[column].textContent;
    return column < 0 ? shown : shown.sort((a, b) => sign * collator.compare(text(a), text(b)));
  }

  function update() {
    const wanted = Object.fromEntries(new FormData(form));
    const all = [...rows.keys()].map((id) => ({ gb_id: id, location: `gb/${id.toLowerCase()}.html` }));
    const hits = wanted.text.trim() ? answer(wanted.text).hits : all;
    const shown = hits.flatMap((hit) => {
      const row = rows.get(hit.gb_id);
      const fits =
        row &&
        (!wanted.class || row.dataset.class.split(" ").includes(wanted.class)) &&
        (!wanted.status || row.dataset.status === wanted.status) &&
        (!wanted.fix || row.dataset.fix);
      if (!fits) return [];
      row.querySelector("a").href = hit.location;
      row.querySelector("small").textContent = hit.text ?? "";
      return [row];
    });
    rows.forEach((row) => (row.hidden = !shown.includes(row)));
    body.prepend(...sorted(shown, wanted.sort));
    document.getElementById("shown").textContent = `${shown.length} of ${rows.size}`;
    document.getElementById("no-hit").hidden = shown.length > 0;
    const query = new URLSearchParams(
      Object.entries(wanted).filter(([, value]) => value),
    ).toString();
    history.replaceState(null, "", query ? `?${query}` : location.pathname);
  }

  for (const [name, value] of new URLSearchParams(location.search)) {
    const field = form.elements.namedItem(name);
    if (field) Object.assign(field, field.type === "checkbox" ? { checked: true } : { value });
  }
  for (const header of headers) {
    header.addEventListener("click", () => {
      const name = header.dataset.sort;
      const [first, second] = name === "models" ? [`-${name}`, name] : [name, `-${name}`];
      form.elements.sort.value = form.elements.sort.value === first ? second : first;
      update();
    });
  }
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  window.addEventListener("pageshow", update);
})();
