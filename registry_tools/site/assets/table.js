// The filters above the table of all breaks.
(() => {
  const form = document.getElementById("filters");
  const rows = [...document.querySelectorAll("#breaks tbody tr")];
  const texts = rows.map((row) => `${[...row.cells].map((cell) => cell.textContent).join(" ")} ${row.dataset.text}`.toLowerCase());

  function update() {
    const wanted = Object.fromEntries(new FormData(form));
    const words = wanted.text.toLowerCase().split(/\s+/);
    rows.forEach((row, index) => {
      row.hidden = !(
        words.every((word) => texts[index].includes(word)) &&
        (!wanted.class || row.dataset.class.split(" ").includes(wanted.class)) &&
        (!wanted.status || row.dataset.status === wanted.status) &&
        (!wanted.fix || row.dataset.fix)
      );
    });
    document.getElementById("shown").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  }

  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  window.addEventListener("pageshow", update);
})();
