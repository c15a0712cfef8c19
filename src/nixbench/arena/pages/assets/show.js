// Demo Show. Only what is in view runs, since a browser allows few WebGL contexts.
// A link is AGENT/run/FILE for one run, AGENT for its first, or AGENT/all for its model's setups side by side.
(() => {
  "use strict";
  const tabs = [...document.querySelectorAll("[role=tab]")], panes = [...document.querySelectorAll(".model .pane")];
  const list = document.querySelector(".model-tabs"), menu = document.getElementById("model"), filter = document.getElementById("filter");
  const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));
  const panesOf = (tab) => panes.filter((pane) => panelOf(tab).contains(pane));

  async function setRunning(pane, shown) {
    pane.hidden = !shown;
    const screen = pane.querySelector(".screen");
    if (screen && !shown) arena.stop(screen);
    if (!shown || !screen || screen.querySelector("iframe")) return;
    try {
      const text = await arena.data(`works/${pane.dataset.work}`);
      if (pane.hidden) return;
      arena.run(screen, { text }, pane.dataset.title);
      nixbenchSeen.add(pane.dataset.work);
    } catch (error) {
      screen.replaceChildren(arena.make("p", { className: "notice warn" }, arena.explain(error)));
    }
  }

  function named(place) {
    if (!place) return panes.slice(0, 1);
    const [agent, part] = place.split("/"), own = panes.filter((pane) => pane.dataset.agent === agent);
    if (part === "all" && own.length) return panes.filter((pane) => pane.parentElement === own[0].parentElement);
    return part ? own.filter((pane) => pane.dataset.place === place) : own.slice(0, 1);
  }

  // Says whether there is such a place. If not, nothing is shown in its stead.
  function show(place) {
    const shown = named(place), chosen = tabs.find((tab) => panelOf(tab).contains(shown[0] ?? null));
    for (const tab of tabs) {
      Object.assign(tab, { ariaSelected: tab === chosen, tabIndex: tab === (chosen ?? tabs[0]) ? 0 : -1 });
      panelOf(tab).hidden = tab !== chosen;
    }
    for (const pane of panes) setRunning(pane, shown.includes(pane));
    for (const button of document.querySelectorAll(".setups button")) {
      const together = button.dataset.place.split("/")[1] === "all";
      button.ariaPressed = shown.length > 1 ? together : button.dataset.place === shown[0]?.dataset.place;
    }
    if (menu) menu.selectedIndex = tabs.indexOf(chosen);
    if (chosen) keepInList(chosen);
    return Boolean(chosen);
  }

  // Unlike scrollIntoView, this leaves the page where it is.
  function keepInList(tab) {
    const inner = tab.getBoundingClientRect(), outer = list.getBoundingClientRect();
    if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top - outer.height / 2;
  }

  function choose(place) {
    arena.setPlace(place);
    show(place);
  }
  const chooseModel = (tab) => choose(panesOf(tab)[0].dataset.place);

  for (const tab of tabs) {
    tab.addEventListener("click", () => chooseModel(tab));
    tab.addEventListener("keydown", (event) => {
      const listed = tabs.filter((each) => !each.hidden), before = listed.indexOf(tab) - 1, after = (before + 2) % listed.length;
      const index = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after, Home: 0, End: -1 }[event.key];
      if (index === undefined) return;
      event.preventDefault();
      listed.at(index).focus();
      chooseModel(listed.at(index));
    });
  }
  for (const button of document.querySelectorAll(".setups button")) {
    button.addEventListener("click", () => choose(button.dataset.place));
  }
  menu?.addEventListener("change", () => chooseModel(tabs[menu.selectedIndex]));
  for (const button of document.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => chooseModel(tabs.at((menu.selectedIndex + Number(button.dataset.step)) % tabs.length)));
  }
  filter?.addEventListener("input", () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    for (const tab of tabs) tab.hidden = !words.every((word) => tab.dataset.words.toLowerCase().includes(word));
    const listed = tabs.filter((tab) => !tab.hidden), entry = listed.find((tab) => tab.ariaSelected === "true") ?? listed[0];
    for (const tab of tabs) tab.tabIndex = tab === entry ? 0 : -1;
    document.querySelector(".no-match").hidden = listed.length > 0;
  });
  if (tabs.length) arena.followPlace(show);
})();
