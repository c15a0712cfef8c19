// Hides the rows and columns of the matrix that its filter leaves out.
(() => {
  const form = document.getElementById("filter");
  const table = document.querySelector(".matrix");
  const rows = [...table.querySelectorAll("tr[data-words]")];
  const [, ...headings] = table.tHead.rows[0].cells;
  const has = (text, query = "") => query.toLowerCase().split(/\s+/).every((word) => text.toLowerCase().includes(word));

  function apply() {
    const { task, agent, ...facets } = Object.fromEntries(new FormData(form));
    for (const heading of headings) heading.hidden = !has(heading.querySelector(".who").textContent, agent);
    for (const row of rows) {
      row.hidden = !has(row.dataset.words, task) || Object.entries(facets).some(([name, value]) => value && row.dataset[name] !== value);
      for (const heading of headings) row.cells[heading.cellIndex].hidden = heading.hidden;
    }
    const shown = (all) => all.filter((element) => !element.hidden).length;
    for (const area of table.tBodies) {
      area.hidden = !area.querySelector("tr[data-words]:not([hidden])");
      area.querySelector(".area td")?.setAttribute("colspan", shown(headings));
    }
    table.style.setProperty("--agents", shown(headings) || 1);
    form.querySelector("output").value = `${shown(rows)} of ${rows.length} tasks, ${shown(headings)} of ${headings.length} agents`;
  }

  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  // After Back, the browser fills the form in again without any input event.
  addEventListener("pageshow", apply);
})();
