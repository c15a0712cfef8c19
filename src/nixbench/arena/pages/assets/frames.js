// Puts a work on the page: an artifact in a sandbox, or a diff as text.
(() => {
  "use strict";
  const { make, setup } = arena;
  const running = new WeakMap();

  // A work is {url}, which the vote server sends, or {text}, which runner.html asks for.
  arena.run = (screen, work, title) => {
    const frame = make("iframe", { title, allow: "fullscreen *", referrerPolicy: "no-referrer" });
    frame.setAttribute("sandbox", setup.sandbox);
    frame.src = work.url ?? `${setup.folder}runner.html`;
    running.set(screen, { work, title });
    screen.replaceChildren(frame);
  };

  addEventListener("message", ({ source, data }) => {
    const frame = [...document.querySelectorAll(".screen iframe")].find((each) => each.contentWindow === source);
    const text = frame && running.get(frame.parentElement).work.text;
    if (data === "nixbench:ready" && text) source.postMessage(text, "*");
    // Only from the artifact that has the keyboard, or one could turn a player's A key into a vote.
    if (data === "nixbench:leave" && frame === document.activeElement) {
      (document.querySelector(".ballot") ?? frame.closest(".pane").querySelector("button")).focus({ preventScroll: true });
    }
  });

  document.addEventListener("click", async ({ target }) => {
    const tool = target.closest("[data-tool]"), screen = tool?.closest(".pane").querySelector(".screen");
    if (!screen?.querySelector("iframe")) return;
    const { work, title } = running.get(screen);
    if (tool.dataset.tool === "restart") return arena.run(screen, work, title);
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
      const counts = make("small", {}, `${remark} `, make("ins", {}, `+${added}`), " ", make("del", {}, `−${removed}`));
      const code = make("div", { className: "code" }, ...lines.map(line));
      return make("details", { className: "file", open: true }, make("summary", {}, name, counts), code);
    }));
    box.scrollTop = 0;
  };
})();
