// The table of functions. One whose samples all compiled shows only when it is asked for.
(() => {
  const form = document.getElementById("filters");
  const field = form.elements.text;
  const rows = [...document.querySelectorAll("#functions tbody tr")].map((row) => ({
    row,
    name: row.cells[0].textContent.toLowerCase(),
    ids: row.textContent.toLowerCase().match(/gb\d{4,}/g) ?? [],
    fallsShort: !row.hidden,
  }));

  function update() {
    const text = field.value.trim();
    const wanted = text.toLowerCase();
    for (const { row, name, ids, fallsShort } of rows) {
      row.hidden = !(wanted ? name.includes(wanted) || ids.includes(wanted) : fallsShort);
    }
    const count = rows.filter(({ row }) => !row.hidden).length;
    document.getElementById("shown").textContent =
      count || !wanted ? `${count} of ${rows.length}` : "No swept function fits.";
    document.getElementById("no-hit").hidden = count > 0;
    history.replaceState(null, "", text ? `?${new URLSearchParams({ text })}` : location.pathname);
  }

  field.value = new URLSearchParams(location.search).get("text") ?? "";
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  window.addEventListener("pageshow", update);
})();
