// Votes that stay in this browser. shared-votes.js has the same calls, answered by a server.
arena.votes = (() => {
  "use strict";
  const { data, recall, keep, canKeep, setup, Failure } = arena;
  const KEY = "nixbench-votes", CHOICES = ["a", "b", "neither"];
  // The drawbacks of pairing.py.
  const SEEN = 1, SKIPPED = 3, BROKEN = 6;
  const pairOf = (a, b) => [a, b].sort().join();
  const within = (board, name) => (entry) => entry.board === board && (!name || entry.case === name);
  const rivals = (a, b) => a.board === b.board && a.case === b.case && a.maker !== b.maker && a.work !== b.work;

  // A vote is [a, b, choice, seen]. Where `seen` is true, the voter knew a maker, and it is not rated.
  function stored() {
    const found = recall(KEY);
    return Array.isArray(found) ? found.filter((vote) => Array.isArray(vote) && CHOICES.includes(vote[2])) : [];
  }

  // An id follows from the content, so a vote on work that has since changed finds no entry.
  function live(entries) {
    const byId = new Map(entries.map((entry) => [entry.id, entry]));
    return stored().map(([a, b, ...rest]) => [byId.get(a), byId.get(b), ...rest]).filter(([a, b]) => a && b);
  }

  // By content, so the same work from another agent is among them.
  function seenWorks(entries) {
    const shown = new Set(nixbenchSeen.list());
    const named = [...entries.filter((entry) => shown.has(entry.shownAs)), ...live(entries).flatMap(([a, b]) => [a, b])];
    return new Set(named.map((entry) => entry.work));
  }

  // The weights of pairing.py: agents that are little known, evenly matched, and have seldom met.
  function weigher(entries, votes) {
    const counts = new Map(), count = (...key) => counts.get(key.join()) ?? 0;
    const add = (...key) => counts.set(key.join(), count(...key) + 1);
    for (const { maker } of entries) add("entries", maker);
    for (const [{ maker: a }, { maker: b }, choice] of votes) {
      add("seen", a), add("seen", b), add("met", pairOf(a, b));
      if (choice !== "neither") add("won", choice === "a" ? a : b), add("lost", choice === "a" ? b : a);
    }
    const odds = (maker) => (count("won", maker) + 1) / (count("lost", maker) + 1);
    const doubt = (maker) => 1 / (1 + count("seen", maker));
    return ({ maker: a }, { maker: b }) => {
      const win = odds(a) / (odds(a) + odds(b));
      const lesson = (win * (1 - win) * (doubt(a) + doubt(b))) / Math.sqrt(1 + count("met", pairOf(a, b)));
      return lesson ** 2 / (count("entries", a) * count("entries", b));
    };
  }

  // One of the pairs with the least drawback. Each stands in both orders, so either work is as likely to be A.
  function draw(entries, avoid) {
    const votes = live(entries), weigh = weigher(entries, votes.filter(([, , , seen]) => !seen)), seen = seenWorks(entries);
    const judged = new Set(votes.map(([a, b]) => pairOf(a.id, b.id)));
    const open = entries.flatMap((a) => entries.filter((b) => rivals(a, b) && !judged.has(pairOf(a.id, b.id))).map((b) => [a, b]));
    const drawbackOf = ([a, b]) =>
      SEEN * (seen.has(a.work) + seen.has(b.work)) + BROKEN * (avoid.has(a.id) + avoid.has(b.id)) + SKIPPED * avoid.has(pairOf(a.id, b.id));
    const drawback = open.reduce((least, pair) => Math.min(least, drawbackOf(pair)), Infinity);
    const best = open.filter((pair) => drawbackOf(pair) === drawback), weights = best.map((pair) => weigh(...pair));
    let left = Math.random() * weights.reduce((sum, weight) => sum + weight, 0);
    const pair = best.find((_, i) => (left -= weights[i]) < 0) ?? best.at(-1);
    return { pair, drawback, seen: pair?.some((entry) => seen.has(entry.work)) };
  }

  async function battle(board, name, avoided = []) {
    const entries = (await data("pool")).filter(within(board, name));
    const avoid = new Set(avoided.map((each) => (Array.isArray(each) ? pairOf(...each) : each)));
    const cases = [...new Set(entries.map((entry) => entry.case))];
    let best = { drawback: Infinity };
    while (cases.length && best.drawback) {
      const [drawn] = cases.splice(Math.floor(Math.random() * cases.length), 1);
      const found = draw(entries.filter(within(board, drawn)), avoid);
      if (found.drawback < best.drawback) best = found;
    }
    if (!best.pair) return null;
    const texts = await Promise.all(best.pair.map((entry) => data(`works/${entry.work}`))), ids = best.pair.map((entry) => entry.id);
    const works = texts.map((text) => (board === "quality" ? JSON.parse(text) : { text }));
    return { token: ids, handles: ids, case: best.pair[0].case, seen: best.seen, works };
  }

  async function progress() {
    const pool = await data("pool");
    let needed = 0;
    for (let i = 0; i < pool.length && needed < setup.unlock; i++) {
      needed += pool.slice(i).filter((other) => rivals(pool[i], other)).length;
    }
    return { votes: live(pool).length, needed: Math.min(needed, setup.unlock) };
  }

  async function vote([a, b], choice) {
    const [pool, names] = await Promise.all([data("pool"), data("names")]), votes = stored();
    if (votes.some((earlier) => pairOf(...earlier) === pairOf(a, b))) throw new Failure("voted");
    const works = seenWorks(pool), seen = pool.some((entry) => [a, b].includes(entry.id) && works.has(entry.work));
    keep(KEY, [...votes, [a, b, choice, seen]]);
    return { a: names[a], b: names[b], choice, seen, ...(await progress()) };
  }

  async function leaderboard(board, name) {
    const [pool, names] = await Promise.all([data("pool"), data("names")]);
    const entries = pool.filter(within(board, name));
    const cast = live(entries), blind = cast.filter(([, , , seen]) => !seen);
    const votes = blind.map(([a, b, choice]) => [names[a.id].agent, names[b.id].agent, choice]);
    const agents = Object.fromEntries(entries.map(({ id }) => [names[id].agent, { ...names[id], variant: null }]));
    return { ...nixbenchRatings.rate(votes), seen: cast.length - blind.length, agents };
  }

  return { battle, progress, vote, leaderboard, forgetful: () => !canKeep() };
})();
