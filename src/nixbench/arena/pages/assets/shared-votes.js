// Votes that go to `nixbench serve`. local-votes.js has the same four calls.
arena.votes = (() => {
  "use strict";
  const { recall, keep, script, setup, Failure } = arena;
  const KEY = "nixbench-voter";
  const server = new URL(setup.votesUrl || `${setup.folder}../`, location.href);
  const at = (path) => new URL(path.replace(/^\//, ""), server).href;

  // Browsers refuse another origin's cookie, so there the page keeps the same kind of value itself.
  function voter() {
    if (server.origin === location.origin && navigator.cookieEnabled) return {};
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
      reply = await fetch(at(path), { ...post, headers, signal: AbortSignal.timeout(30_000) });
      answer = await reply.json();
    } catch {
      throw new Failure("offline");
    }
    if (!reply.ok) throw new Failure(answer.code);
    return answer;
  }

  const scope = (board, name) => new URLSearchParams({ board, ...(name && { case: name }) });

  async function battle(board, name) {
    const found = await ask(`api/battle?${scope(board, name)}`);
    if (!found.battle) return null;
    const works = [found.a, found.b].map((path) => (board === "quality" ? ask(path) : { url: at(path) }));
    return { token: found.battle, case: found.case, works: await Promise.all(works) };
  }

  let challenge, widget;
  async function progress() {
    const found = await ask("api/voter");
    challenge = found.turnstile;
    return found;
  }

  // A Turnstile token works once, so each vote gets a new widget.
  async function prove() {
    if (!globalThis.turnstile) await script(challenge.script, "challenge");
    if (widget !== undefined) turnstile.remove(widget);
    return new Promise((callback, reject) => {
      const fail = () => (reject(new Failure("challenge")), true);
      widget = turnstile.render(document.querySelector(".challenge"), {
        sitekey: challenge.sitekey, action: challenge.action, appearance: "interaction-only",
        callback, "error-callback": fail, "timeout-callback": fail, "unsupported-callback": fail,
      });
    });
  }

  const vote = async (token, choice) => ask("api/vote", { battle: token, choice, ...(challenge && { turnstile: await prove() }) });
  const leaderboard = (board, name) => ask(`api/leaderboard?${scope(board, name)}`);

  return { battle, progress, vote, leaderboard };
})();
