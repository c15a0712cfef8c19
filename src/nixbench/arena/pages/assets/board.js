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

  function row(entry, place, who, range, quality) {
    const rated = "rating" in entry;
    const passes = who.pass_ci95 && make("small", { className: "muted" }, ` ${arena.span(who.pass_ci95)}`);
    return make("tr", {},
      make("td", { className: "place" }, place),
      make("th", { scope: "row" }, make("div", { className: "maker" }, ...arena.maker(who), arena.chips(who))),
      make("td", {}, rated ? interval(entry, range) : say("unrated")),
      quality && number(passes ? percent(who.pass_at_1) : "–", passes),
      number(rated ? `${entry.wins}–${entry.losses}` : "–"),
      number(`${entry.both_bad}`));
  }

  // Ratings compare only within a group, so only one gets ranks: the largest, if no other is its equal.
  function rankedGroup(ratings) {
    const size = (group) => ratings.filter((entry) => entry.group === group).length;
    return size(1) > size(2) ? ratings.filter((entry) => entry.group === 1) : [];
  }

  function caveats(ratings, ranked, seen) {
    const groups = ratings.at(-1)?.group, first = ranked.filter((entry) => entry.rank === 1).length;
    return [
      groups > 1 && say(ranked.length ? "groups_ranked" : "groups", { groups }),
      first > 1 && say("shared_first", { agents: first }),
      seen && say("seen_total", { seen }),
    ].filter(Boolean).join(" ");
  }

  function draw({ ratings, unrated, agents, seen, ...totals }, quality) {
    const ends = ratings.flatMap((entry) => entry.ci95), range = [Math.min(...ends), Math.max(...ends)];
    const apart = ratings.some((entry) => entry.group > 1), entries = [...ratings, ...unrated], ranked = rankedGroup(ratings);
    const shared = (entry) => ranked.some((other) => other !== entry && other.rank === entry.rank);
    const place = (entry) => (ranked.includes(entry) ? `${shared(entry) ? "=" : ""}${entry.rank}` : "–");
    const heading = (text) => make("tr", { className: "group" }, make("td", { colSpan: 5 + quality }, text));
    find("tbody").replaceChildren(...entries.flatMap((entry, i) => [
      ...(apart && entry.group !== entries[i - 1]?.group ? [heading(entry.group ? say("group", entry) : say("unrated"))] : []),
      row(entry, place(entry), agents[entry.agent] ?? { label: entry.agent }, range, quality),
    ]));
    find("#pass-at-1").hidden = !quality;
    find(".scroll").hidden = !entries.length;
    find(".caveats").textContent = caveats(ratings, ranked, seen);
    find(".status").textContent = entries.length ? say("totals", totals) : say("no_votes");
  }

  async function show(chosen) {
    const mine = ++turn;
    for (const scope of scopes) scope.ariaPressed = scope === chosen;
    find(".scroll").hidden = true;
    find(".caveats").textContent = find(".status").textContent = "";
    try {
      const board = chosen && (await votes.leaderboard(chosen.dataset.board, chosen.dataset.case));
      if (mine !== turn) return;
      if (board) draw(board, chosen.dataset.board === "quality");
    } catch (error) {
      find(".status").textContent = explain(error);
    }
    find(".standings").hidden = false;
  }

  // So that it is kept while the board is locked, too.
  find(".language").hash = location.hash;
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
  arena.followPlace((place) => {
    const chosen = place ? scopes.find((scope) => scope.dataset.name === place) : scopes[0];
    show(chosen);
    return Boolean(chosen);
  });
})();
