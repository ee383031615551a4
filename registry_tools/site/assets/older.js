// An older release's page: a copy button on each script, and a link unfolds the cause that it names.
(() => {
  for (const code of document.querySelectorAll(".script code.lines")) {
    const button = Object.assign(document.createElement("button"), { textContent: "Copy" });
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(code.textContent.trimEnd());
        button.textContent = "Copied";
      } catch {
        // Over plain HTTP a page may not write to the clipboard.
        getSelection().selectAllChildren(code);
        button.textContent = "Selected";
      }
      setTimeout(() => (button.textContent = "Copy"), 2000);
    });
    code.parentElement.before(button);
  }

  function unfold(hash) {
    const cause = document.getElementById(hash.slice(1));
    if (cause instanceof HTMLDetailsElement) cause.open = true;
  }
  addEventListener("click", ({ target }) => unfold(target.closest("a")?.hash ?? ""));
  addEventListener("hashchange", () => unfold(location.hash));
  unfold(location.hash);
})();
