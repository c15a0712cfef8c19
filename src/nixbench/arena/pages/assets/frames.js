// Puts a work on the page: an artifact in a sandbox, or a diff as text.
// A screen's data-status is loading, shown, stalled or broken, and each change is a `workstatus` event.
(() => {
  "use strict";
  const { make, say, setup } = arena;
  const STALL_MS = 8000;
  const running = new WeakMap();

  function setStatus(screen, status, notice) {
    clearTimeout(running.get(screen).timer);
    screen.dataset.status = status;
    screen.querySelector(".notice")?.remove();
    if (notice) screen.append(make("p", { className: "notice warn", role: "alert" }, notice));
    screen.dispatchEvent(new Event("workstatus", { bubbles: true }));
  }

  arena.stop = (screen) => {
    clearTimeout(running.get(screen)?.timer);
    delete screen.dataset.status;
    screen.replaceChildren();
  };

  // A work is {url}, which the vote server sends, or {text}, which runner.html asks for.
  arena.run = (screen, work, title) => {
    const frame = make("iframe", { title, allow: "fullscreen *", referrerPolicy: "no-referrer" });
    frame.setAttribute("sandbox", setup.sandbox);
    frame.src = work.url ?? `${setup.folder}runner.html`;
    arena.stop(screen);
    screen.append(frame);
    running.set(screen, { work, title });
    setStatus(screen, "loading");
    running.get(screen).timer = setTimeout(() => setStatus(screen, "stalled", say("stalled")), STALL_MS);
    return frame;
  };

  addEventListener("message", ({ source, data }) => {
    const frame = [...document.querySelectorAll(".screen iframe")].find((each) => each.contentWindow === source);
    if (!frame) return;
    const screen = frame.parentElement, { text } = running.get(screen).work, news = data?.nixbench;
    if (news === "ready" && text) source.postMessage(text, "*");
    // Only from the artifact that has the keyboard, or one could turn a player's A key into a vote.
    if (news === "leave" && frame === document.activeElement) {
      (document.querySelector(".ballot") ?? frame.closest(".pane").querySelector("button")).focus({ preventScroll: true });
    }
    // Focus that a frame was given while it was empty doesn't pass to its document.
    if (news === "loaded" && frame === document.activeElement) frame.blur(), frame.focus();
    if (screen.dataset.status === "broken") return;
    if (news === "loaded") setStatus(screen, "shown");
    if (news === "unreachable") {
      const host = String(data.host).slice(0, 100), allowed = setup.scriptHosts.some((origin) => origin.endsWith(`//${host}`));
      setStatus(screen, "broken", say(allowed ? "host_unreachable" : "host_blocked", { host }));
    }
  });

  // Whoever restarts or enlarges a game means to play it, so it gets the keyboard.
  document.addEventListener("click", async ({ target }) => {
    const tool = target.closest("[data-tool]"), screen = tool?.closest(".pane").querySelector(".screen");
    if (!screen?.querySelector("iframe")) return;
    const { work, title } = running.get(screen);
    if (tool.dataset.tool === "restart") return arena.run(screen, work, title).focus();
    await screen.requestFullscreen();
    screen.firstChild.focus();
  });
  for (const tool of document.querySelectorAll("[data-tool=full-screen]")) tool.hidden = !document.fullscreenEnabled;

  function line([kind, number, pieces]) {
    const code = make("code", {}, ...pieces.map(([className, text]) => make("span", { className }, text)));
    const row = make("div", { className: kind }, code);
    row.dataset.n = number ?? "";
    return row;
  }

  arena.showDiff = (box, files) => {
    box.replaceChildren(...files.map(({ name, remark, added, removed, lines }) => {
      const remarks = remark.split(", ").map((each) => arena.term(each)).join(", ");
      const counts = make("small", {}, `${remarks} `, make("ins", {}, `+${added}`), " ", make("del", {}, `−${removed}`));
      const code = make("div", { className: "code" }, ...lines.map(line));
      return make("details", { className: "file", open: true }, make("summary", {}, name, counts), code);
    }));
    box.scrollTop = 0;
  };
})();
