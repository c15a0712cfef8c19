// The leaderboard, from this browser's votes or the server's.
(async () => {
  "use strict";
  const { votes, make, say, explain, percent } = arena;
  const find = (selector) => document.querySelector(selector);
  const scopes = [...document.querySelectorAll("[data-board]")];
  const number = (...children) => make("td", { className: "num" }, ...children);
  let turn = 0;

  function interval({ rating, ci95: [low, high] }, [least, most]) {
    const bar = make("i");
    for (const [name, value] of Object.entries({ at: rating, low, high })) {
      bar.style.setProperty(`--${name}`, (value - least) / (most - least));
    }
    const [middle, ...ends] = [rating, low, high].map((value) => `${Math.round(value)}`);
    return make("span", { className: "rate" }, make("b", {}, middle), bar, make("small", {}, ends.join("–")));
  }

  function row(entry, who, range, quality) {
    const rated = "rating" in entry;
    const passes = who.pass_ci95 && make("small", { className: "muted" }, ` ${arena.span(who.pass_ci95)}`);
    return make("tr", {},
      make("td", { className: "place" }, `${entry.rank ?? "–"}`),
      make("th", { scope: "row" }, make("div", { className: "maker" }, ...arena.maker(who), arena.chips(who))),
      make("td", {}, rated ? interval(entry, range) : say("unrated")),
      quality && number(passes ? percent(who.pass_at_1) : "–", passes),
      number(rated ? `${entry.wins}–${entry.losses}` : "–"),
      number(`${entry.both_bad}`));
  }

  function draw({ ratings, unrated, agents, ...totals }, quality) {
    const ends = ratings.flatMap((entry) => entry.ci95), range = [Math.min(...ends), Math.max(...ends)];
    const apart = ratings.some((entry) => entry.group > 1), entries = [...ratings, ...unrated];
    const heading = (text) => make("tr", { className: "group" }, make("td", { colSpan: 5 + quality }, text));
    find("tbody").replaceChildren(...entries.flatMap((entry, i) => [
      ...(apart && entry.group !== entries[i - 1]?.group ? [heading(entry.group ? say("group", entry) : say("unrated"))] : []),
      row(entry, agents[entry.agent] ?? { label: entry.agent }, range, quality),
    ]));
    find("#pass-at-1").hidden = !quality;
    find(".scroll").hidden = !entries.length;
    find(".status").textContent = entries.length ? `${say("totals", totals)}${apart ? ` · ${say("groups")}` : ""}` : say("no_votes");
  }

  async function show() {
    const chosen = scopes.find((scope) => `#${scope.dataset.name}` === location.hash) ?? scopes[0], mine = ++turn;
    try {
      const board = await votes.leaderboard(chosen.dataset.board, chosen.dataset.case);
      if (mine !== turn) return;
      for (const scope of scopes) scope.ariaPressed = scope === chosen;
      draw(board, chosen.dataset.board === "quality");
      find(".standings").hidden = false;
    } catch (error) {
      find(".status").textContent = explain(error);
    }
  }

  if (!scopes.length) return void (find(".status").textContent = say("no_votes"));
  try {
    const progress = await votes.progress();
    arena.showProgress(find(".progress"), progress);
    find(".locked").hidden = progress.votes >= progress.needed;
    if (progress.votes < progress.needed) return;
  } catch (error) {
    return void (find(".status").textContent = explain(error));
  }
  for (const scope of scopes) scope.addEventListener("click", () => (location.hash = scope.dataset.name));
  addEventListener("hashchange", show);
  show();
})();
