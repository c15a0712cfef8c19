// Demo Show. Only what is in view runs, since a browser allows few WebGL contexts.
(() => {
  "use strict";
  const tabs = [...document.querySelectorAll("[role=tab]")];
  const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));

  async function setRunning(pane, shown) {
    pane.hidden = !shown;
    const screen = pane.querySelector(".screen");
    if (!shown) screen?.replaceChildren();
    if (!shown || !screen || screen.querySelector("iframe")) return;
    try {
      const text = await arena.data(`works/${pane.dataset.work}`);
      if (!pane.hidden) arena.run(screen, { text }, pane.dataset.title);
    } catch (error) {
      screen.replaceChildren(arena.make("p", { className: "notice warn" }, arena.explain(error)));
    }
  }

  // `which` is a pane's number, or "all".
  function show(chosen, which = "0") {
    for (const tab of tabs) {
      const panel = panelOf(tab), selected = tab === chosen;
      Object.assign(tab, { ariaSelected: selected, tabIndex: selected ? 0 : -1 });
      panel.hidden = !selected;
      for (const button of panel.querySelectorAll("[data-pane]")) button.ariaPressed = button.dataset.pane === which;
      panel.querySelectorAll(".pane").forEach((pane, i) => setRunning(pane, selected && ["all", `${i}`].includes(which)));
    }
  }

  function choose(tab, which) {
    show(tab, which);
    history.replaceState(null, "", `#${tab.dataset.agent}${which ? `/${which}` : ""}`);
  }

  function follow() {
    const [agent, which] = location.hash.slice(1).split("/");
    const tab = tabs.find((each) => each.dataset.agent === agent) ?? tabs[0];
    const offered = [...panelOf(tab).querySelectorAll("[data-pane]")].some((button) => button.dataset.pane === which);
    show(tab, offered ? which : "0");
  }

  tabs.forEach((tab, i) => {
    tab.addEventListener("click", () => choose(tab));
    tab.addEventListener("keydown", (event) => {
      const place = { ArrowLeft: i - 1, ArrowRight: (i + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (place === undefined) return;
      event.preventDefault();
      tabs.at(place).focus();
      choose(tabs.at(place));
    });
    for (const button of panelOf(tab).querySelectorAll("[data-pane]")) {
      button.addEventListener("click", () => choose(tab, button.dataset.pane));
    }
  });
  if (tabs.length) {
    addEventListener("hashchange", follow);
    follow();
  }
})();
