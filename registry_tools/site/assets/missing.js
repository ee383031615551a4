// The 404 page: goes on to the page of an id that was spelled otherwise, or says that there is none.
(() => {
  const { label, pages } = window.REGTOOL_SITE;
  const named = /\/(?:gb[-_]?|gb\/)(\d{1,4})(?!\d)[^/]*\/?$/i.exec(location.pathname);
  if (!named) return;
  const id = "GB" + named[1].padStart(4, "0");
  const page = new URL(`../gb/${id.toLowerCase()}.html`, document.currentScript.src);
  if (Object.hasOwn(pages, id) && page.pathname !== location.pathname) {
    location.replace(page.href + location.hash);
    return;
  }
  document.querySelector("h1").textContent = `There is no page for ${id}`;
  document.getElementById("missing").textContent =
    `${label} does not have ${id}, nor does any other release that this site has a record of. ` +
    "It may come from a newer release or a nightly build. Paste its message to look for its like.";
})();
