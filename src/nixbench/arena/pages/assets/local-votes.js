// Votes that stay in this browser. shared-votes.js has the same four calls, answered by a server.
arena.votes = (() => {
  "use strict";
  const { data, recall, keep, setup, Failure } = arena;
  const KEY = "nixbench-votes", CHOICES = ["a", "b", "neither"];
  const pairOf = (a, b) => [a, b].sort().join();
  const within = (board, name) => (entry) => entry.board === board && (!name || entry.case === name);
  const rivals = (a, b) => a.board === b.board && a.case === b.case && a.maker !== b.maker && a.work !== b.work;

  function stored() {
    const found = recall(KEY);
    return Array.isArray(found) ? found.filter((vote) => Array.isArray(vote) && CHOICES.includes(vote[2])) : [];
  }

  // An id follows from the content, so a vote on work that has since changed finds no entry.
  function live(entries) {
    const byId = new Map(entries.map((entry) => [entry.id, entry]));
    return stored().map(([a, b, choice]) => [byId.get(a), byId.get(b), choice]).filter(([a, b]) => a && b);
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

  // Every pair stands in both orders, so either work is as likely to be A.
  function draw(entries) {
    const votes = live(entries), weigh = weigher(entries, votes);
    const judged = new Set(votes.map(([a, b]) => pairOf(a.id, b.id)));
    const open = entries.flatMap((a) => entries.filter((b) => rivals(a, b) && !judged.has(pairOf(a.id, b.id))).map((b) => [a, b]));
    const weights = open.map((pair) => weigh(...pair));
    let left = Math.random() * weights.reduce((sum, weight) => sum + weight, 0);
    return open.find((_, i) => (left -= weights[i]) < 0) ?? open.at(-1);
  }

  async function battle(board, name) {
    const entries = (await data("pool")).filter(within(board, name));
    const cases = [...new Set(entries.map((entry) => entry.case))];
    while (cases.length) {
      const [drawn] = cases.splice(Math.floor(Math.random() * cases.length), 1);
      const pair = draw(entries.filter(within(board, drawn)));
      if (!pair) continue;
      const texts = await Promise.all(pair.map((entry) => data(`works/${entry.work}`)));
      const works = texts.map((text) => (board === "quality" ? JSON.parse(text) : { text }));
      return { token: pair.map((entry) => entry.id), case: drawn, works };
    }
    return null;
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
    const names = await data("names"), votes = stored();
    if (votes.some((earlier) => pairOf(...earlier) === pairOf(a, b))) throw new Failure("voted");
    keep(KEY, [...votes, [a, b, choice]]);
    return { a: names[a], b: names[b], ...(await progress()) };
  }

  async function leaderboard(board, name) {
    const [pool, names] = await Promise.all([data("pool"), data("names")]);
    const entries = pool.filter(within(board, name));
    const votes = live(entries).map(([a, b, choice]) => [names[a.id].agent, names[b.id].agent, choice]);
    const agents = Object.fromEntries(entries.map(({ id }) => [names[id].agent, { ...names[id], variant: null }]));
    return { ...nixbenchRatings.rate(votes), agents };
  }

  return { battle, progress, vote, leaderboard };
})();
