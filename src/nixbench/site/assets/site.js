// Everything here is an addition: each page reads without it.
(() => {
  const root = document.documentElement;
  root.classList.add("js");

  // Storage throws where the visitor has blocked it; the theme then lasts for one page.
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  const theme = stored((storage) => storage.getItem("nixbench-theme"));
  if (theme) root.dataset.theme = theme;

  function switchTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    stored((storage) => storage.setItem("nixbench-theme", root.dataset.theme));
  }

  function button(label, onClick) {
    const made = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    made.addEventListener("click", () => onClick(made));
    return made;
  }

  // A heading's data-sort is "text", or the direction of the first click; a cell's data-v is its value.
  function sortBy(heading) {
    const { sort } = heading.dataset;
    const before = heading.getAttribute("aria-sort");
    const rising = before ? before === "descending" : sort !== "down";
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
    const value = (row) => {
      const cell = row.cells[heading.cellIndex];
      return cell.dataset.v ?? (sort === "text" ? cell.textContent.trim() : "");
    };
    const body = heading.closest("table").tBodies[0];
    const rows = [...body.rows].sort((first, second) => {
      const [a, b] = [value(first), value(second)];
      if (a === "" || b === "") return (a === "") - (b === "");
      return (rising ? 1 : -1) * (sort === "text" ? a.localeCompare(b, "en", { numeric: true }) : a - b);
    });
    body.append(...rows);
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelector(".theme")?.addEventListener("click", switchTheme);
    for (const heading of document.querySelectorAll("th[data-sort]")) {
      heading.replaceChildren(button(heading.textContent, () => sortBy(heading)));
    }
    for (const block of navigator.clipboard ? document.querySelectorAll(".command") : []) {
      const copy = (self) =>
        navigator.clipboard.writeText(block.querySelector("pre").textContent).then(
          () => (self.textContent = "Copied"),
          () => getSelection().selectAllChildren(block.querySelector("pre")),
        );
      block.append(button("Copy", copy));
    }
  });
})();
