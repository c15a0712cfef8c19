// Arena mode, for artifacts and for diffs.
// The state is loading, blocked (a work can't be shown), open, sending, revealed, finished or failed.
(() => {
  "use strict";
  const { votes, say, make, explain } = arena;
  const root = document.querySelector(".battle"), find = (selector) => root.querySelector(selector);
  const panes = [...root.querySelectorAll(".pane")], screens = [...root.querySelectorAll(".screen")];
  const ballot = find(".ballot"), task = document.getElementById("task");
  const KEYS = { a: "a", b: "b", n: "neither" };
  // A button that has just appeared under a finger waits this long, so the second half of a double tap misses it.
  const SETTLE_MS = 600;
  // So soon after W, S or D, the A key is a move in a game that has lost the keyboard.
  const PLAYING_MS = 2000;
  const MOST_AVOIDED = 30;
  const avoided = [];
  let battle, remark, opening, settling, turn = 0, lastMove = -Infinity;

  function enter(state, message = "") {
    // A button that is disabled or hidden would drop the focus to the top of the page.
    if (ballot.contains(document.activeElement)) ballot.focus({ preventScroll: true });
    clearTimeout(opening);
    root.dataset.state = state;
    for (const button of root.querySelectorAll("[data-choice]")) button.disabled = state !== "open";
    if (task) task.disabled = state === "sending";
    find(".status").textContent = message;
  }

  // For the buttons that ask for another pair.
  function holdBack() {
    const buttons = root.querySelectorAll("button[data-ask]");
    clearTimeout(settling);
    for (const button of buttons) button.disabled = true;
    settling = setTimeout(() => {
      for (const button of buttons) button.disabled = false;
      if (root.dataset.state === "revealed" && document.activeElement === ballot) find(".next").focus({ preventScroll: true });
    }, SETTLE_MS);
  }

  async function next(message = "") {
    const mine = ++turn;
    battle = null;
    enter("loading", say("loading"));
    holdBack();
    screens.forEach(arena.stop);
    for (const pane of panes) {
      pane.classList.remove("picked");
      for (const part of pane.querySelectorAll(".maker, .patch, footer")) part.replaceChildren();
    }
    try {
      // One after the other, since the first answer sets the cookie.
      arena.showProgress(find(".progress"), await votes.progress());
      const drawn = await votes.battle(root.dataset.board, task?.value ?? root.dataset.case, avoided.slice(-MOST_AVOIDED));
      if (mine !== turn) return;
      battle = drawn;
    } catch (error) {
      return mine === turn && enter("failed", explain(error));
    }
    for (const asked of document.querySelectorAll("[data-task]")) asked.hidden = asked.dataset.task !== battle?.case;
    if (!battle) return enter("finished", say("finished"));
    remark = [message, battle.seen && say("seen_ahead")].filter(Boolean).join(" ");
    panes.forEach((pane, i) => {
      if (task) arena.showDiff(pane.querySelector(".patch"), battle.works[i]);
      else arena.run(screens[i], battle.works[i], say("artifact", { side: "AB"[i] }));
    });
    review();
    if (mine > 1) bringIntoView();
  }

  // On a phone the two works fill the screen, so the page's head must make way.
  function bringIntoView() {
    const stacked = panes[0].offsetTop !== panes[1].offsetTop;
    if ((stacked && !task) || root.getBoundingClientRect().top < 0) root.scrollIntoView();
  }

  const isTroubled = (screen) => ["broken", "stalled"].includes(screen.dataset.status);

  // Voting is open only while both works are on show.
  function review() {
    const { state } = root.dataset;
    if (!battle || !["loading", "blocked", "open"].includes(state)) return;
    if (screens.some(isTroubled)) return enter("blocked", say("blocked"));
    const shown = screens.every((screen) => screen.dataset.status === "shown");
    if (shown && state === "open") return;
    enter("loading", shown ? remark : say("loading"));
    if (shown) opening = setTimeout(() => enter("open", remark), SETTLE_MS);
  }

  function skip() {
    if (battle) avoided.push(battle.token, ...battle.handles.filter((_, i) => screens[i] && isTroubled(screens[i])));
    next();
  }

  async function vote(choice) {
    if (root.dataset.state !== "open") return;
    enter("sending", say("sending"));
    try {
      reveal(await votes.vote(battle.token, choice));
    } catch (error) {
      if (["expired", "voted"].includes(error.code)) return next(explain(error));
      enter(error.code === "unknown" ? "failed" : "open", explain(error));
      review();
    }
  }

  function reveal(verdict) {
    ["a", "b"].forEach((side, i) => {
      const who = verdict[side], picked = side === verdict.choice;
      const chip = picked ? [make("span", { className: "chip accent" }, say("picked"))] : [];
      panes[i].classList.toggle("picked", picked);
      panes[i].querySelector(".maker").replaceChildren(...arena.maker(who), make("small", {}, arena.setupOf(who)), ...chip);
      panes[i].querySelector("footer").replaceChildren(...arena.byline(who));
    });
    arena.showProgress(find(".progress"), verdict);
    const name = (who) => (arena.setupOf(who) ? say("maker", { label: who.label, setup: arena.setupOf(who) }) : who.label);
    const names = say("revealed", { a: name(verdict.a), b: name(verdict.b) });
    enter("revealed", [names, verdict.seen && say("seen"), verdict.capped && say("capped")].filter(Boolean).join(" "));
    holdBack();
    // The ballot has both names, and sticks to the screen's foot wherever the works are in view.
    ballot.focus({ preventScroll: true });
    ballot.scrollIntoView({ block: "nearest" });
  }

  root.addEventListener("workstatus", review);
  ballot.addEventListener("click", ({ target }) => {
    const { choice, ask } = target.closest("button")?.dataset ?? {};
    if (choice) vote(choice);
    else if (ask === "skip") skip();
    else if (ask) next();
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, .tools *")) return;
    const key = event.key.toLowerCase();
    if (screens.length && (["w", "s", "d"].includes(key) || (key === "a" && event.timeStamp - lastMove < PLAYING_MS))) {
      lastMove = event.timeStamp;
      if (root.dataset.state === "open") find(".status").textContent = say("click_to_play");
    } else if (event.repeat) {
      return;
    } else if (KEYS[key]) {
      vote(KEYS[key]);
    } else if (key === "enter" && root.dataset.state === "revealed" && !event.target.matches("a, button, summary")) {
      next();
    }
  });

  if (!task) return void next();
  task.addEventListener("change", () => (arena.setPlace(task.value && `task/${task.value}`), next()));
  arena.followPlace((place) => {
    const option = [...task.options].find(({ value }) => (value && `task/${value}`) === place);
    task.value = option?.value ?? "";
    next();
    return Boolean(option);
  });
})();
