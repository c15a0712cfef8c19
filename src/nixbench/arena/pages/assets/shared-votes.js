// Votes that go to `nixbench serve`. local-votes.js has the same calls.
arena.votes = (() => {
  "use strict";
  const { recall, keep, canKeep, script, setup, Failure } = arena;
  const KEY = "nixbench-voter";
  const REPLY_MS = 15_000, CHALLENGE_MS = 10_000, WORKS_A_REQUEST = 30;
  const server = new URL(setup.votesUrl || `${setup.folder}../`, location.href);
  const at = (path) => new URL(path.replace(/^\//, ""), server).href;

  // Where the browser refuses the cookie, as it does another origin's, the page keeps the same kind of value itself.
  let cookie = server.origin === location.origin && navigator.cookieEnabled;
  function voter() {
    if (cookie) return {};
    if (!/^[0-9a-f]{32}$/.test(recall(KEY))) {
      keep(KEY, Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(""));
    }
    return { "Nixbench-Voter": recall(KEY) };
  }

  async function ask(path, body) {
    const post = body && { method: "POST", body: JSON.stringify(body) };
    const headers = { ...voter(), ...(body && { "Content-Type": "application/json" }) };
    let reply, answer;
    try {
      reply = await fetch(at(path), { ...post, headers, signal: AbortSignal.timeout(REPLY_MS) });
      answer = await reply.json();
    } catch {
      throw new Failure("offline");
    }
    if (!reply.ok) throw Object.assign(new Failure(answer.code), { earlier: answer.earlier });
    return answer;
  }

  const scope = (board, name) => new URLSearchParams({ board, ...(name && { case: name }) });

  let challenge, widget, introduced;
  async function progress() {
    let found = await ask("api/voter");
    // The first answer set the cookie, so the second shows whether the browser kept it.
    if (!found.known && !(found = await ask("api/voter")).known) cookie = false;
    challenge = found.turnstile;
    introduced = true;
    return found;
  }

  // Tells the server which works other pages have shown by name. Calls take turns.
  const shownHere = [], told = new Set();
  let telling = Promise.resolve();
  function tellSeen() {
    const tell = async () => {
      const news = [...new Set([...nixbenchSeen.list(), ...shownHere])].filter((work) => !told.has(work));
      if (news.length && !introduced) await progress();
      while (news.length) {
        const works = news.splice(0, WORKS_A_REQUEST);
        await ask("api/seen", { works });
        for (const work of works) told.add(work);
      }
    };
    return (telling = telling.then(tell, tell));
  }
  addEventListener("workseen", ({ detail }) => {
    shownHere.push(detail);
    // If this fails, the next battle tries again.
    tellSeen().catch(arena.explain);
  });

  async function battle(board, name, avoided = []) {
    await tellSeen();
    const query = scope(board, name);
    for (const each of avoided) query.append("avoid", each);
    const found = await ask(`api/battle?${query}`), paths = [found.a, found.b];
    if (!found.battle) return null;
    const works = await Promise.all(paths.map((path) => (board === "quality" ? ask(path) : { url: at(path) })));
    return { token: found.battle, handles: paths.map((path) => path.split("/").at(-1)), case: found.case, seen: found.seen, works };
  }

  // A Turnstile token works once, so each vote gets a new widget. The clock stops while it waits for the visitor.
  function prove() {
    let clock, late = false;
    return new Promise((callback, reject) => {
      const fail = () => (reject(new Failure("challenge")), true);
      const startClock = () => (clock = setTimeout(() => ((late = true), reject(new Failure("challenge_silent"))), CHALLENGE_MS));
      const render = () => {
        if (late) return;
        if (widget !== undefined) turnstile.remove(widget);
        widget = turnstile.render(document.querySelector(".challenge"), {
          sitekey: challenge.sitekey, action: challenge.action, appearance: "interaction-only",
          callback, "error-callback": fail, "timeout-callback": fail, "unsupported-callback": fail,
          "before-interactive-callback": () => clearTimeout(clock), "after-interactive-callback": startClock,
        });
      };
      startClock();
      Promise.resolve(globalThis.turnstile ?? script(challenge.script, "challenge_silent")).then(render).catch(() => reject(new Failure("challenge_silent")));
    }).finally(() => clearTimeout(clock));
  }

  async function send(token, choice) {
    try {
      return await ask("api/vote", { battle: token, choice, ...(challenge && { turnstile: await prove() }) });
    } catch (error) {
      if (error.earlier) return error.earlier;
      throw error;
    }
  }

  // With no reply, the vote may or may not have arrived. It counts once, and the second reply has the names too.
  async function vote(token, choice) {
    await tellSeen();
    for (let attempt = 0; attempt < 2; attempt++) {
      try {
        return await send(token, choice);
      } catch (error) {
        if (error.code !== "offline") throw error;
      }
    }
    throw new Failure("unconfirmed");
  }

  const leaderboard = (board, name) => ask(`api/leaderboard?${scope(board, name)}`);

  return { battle, progress, vote, leaderboard, forgetful: () => !cookie && !canKeep() };
})();
