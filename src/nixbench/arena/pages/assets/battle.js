// Arena mode, for artifacts and for diffs. The state is loading, open, sending, revealed, finished or failed.
(() => {
  "use strict";
  const { votes, say, make, explain } = arena;
  const root = document.querySelector(".battle"), find = (selector) => root.querySelector(selector);
  const panes = [...root.querySelectorAll(".pane")], task = document.getElementById("task");
  const KEYS = { a: "a", b: "b", n: "neither" };
  let battle, turn = 0;

  function enter(state, message = "") {
    // A button that is disabled or hidden would drop the focus to the top of the page.
    if (find(".ballot").contains(document.activeElement)) find(".ballot").focus({ preventScroll: true });
    root.dataset.state = state;
    for (const button of root.querySelectorAll("[data-choice]")) button.disabled = state !== "open";
    if (task) task.disabled = state === "sending";
    find(".status").textContent = message;
  }

  async function next(message) {
    const mine = ++turn;
    enter("loading");
    for (const pane of panes) {
      pane.classList.remove("picked");
      for (const part of pane.querySelectorAll(".maker, .screen, .patch, footer")) part.replaceChildren();
    }
    try {
      // One after the other, since the first answer sets the cookie.
      arena.showProgress(find(".progress"), await votes.progress());
      const drawn = await votes.battle(root.dataset.board, task?.value ?? root.dataset.case);
      if (mine !== turn) return;
      battle = drawn;
    } catch (error) {
      return mine === turn && enter("failed", explain(error));
    }
    for (const asked of document.querySelectorAll("[data-task]")) asked.hidden = asked.dataset.task !== battle?.case;
    if (!battle) return enter("finished", say("finished"));
    panes.forEach((pane, i) => {
      if (task) arena.showDiff(pane.querySelector(".patch"), battle.works[i]);
      else arena.run(pane.querySelector(".screen"), battle.works[i], say("artifact", { side: "AB"[i] }));
    });
    enter("open", message);
    if (root.getBoundingClientRect().top < 0) root.scrollIntoView();
  }

  async function vote(choice) {
    if (root.dataset.state !== "open") return;
    enter("sending");
    try {
      reveal(await votes.vote(battle.token, choice), choice);
    } catch (error) {
      if (["expired", "voted"].includes(error.code)) next(explain(error));
      else enter(error.code === "unknown" ? "failed" : "open", explain(error));
    }
  }

  function reveal(verdict, choice) {
    ["a", "b"].forEach((side, i) => {
      const picked = side === choice ? [make("span", { className: "chip accent" }, say("picked"))] : [];
      panes[i].classList.toggle("picked", side === choice);
      panes[i].querySelector(".maker").replaceChildren(...arena.maker(verdict[side]), ...picked);
      panes[i].querySelector("footer").replaceChildren(...arena.byline(verdict[side]));
    });
    arena.showProgress(find(".progress"), verdict);
    const name = ({ label, harness }) => (harness && verdict.a.label === verdict.b.label ? `${label} (${harness})` : label);
    const names = say("revealed", { a: name(verdict.a), b: name(verdict.b) });
    enter("revealed", verdict.capped ? `${names} ${say("capped")}` : names);
    find(".next").focus({ preventScroll: true });
    // The notes would lie under the buttons. On a phone the panes are stacked, and the page stays put.
    if (panes[0].offsetTop === panes[1].offsetTop) find(".progress").scrollIntoView({ block: "nearest" });
  }

  root.addEventListener("click", ({ target }) => {
    const button = target.closest(".ballot button");
    if (button?.dataset.choice) vote(button.dataset.choice);
    else if (button) next();
  });
  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
    const choice = KEYS[event.key.toLowerCase()];
    if (choice) vote(choice);
    else if (event.key === "Enter" && root.dataset.state === "revealed" && !event.target.matches("a, button, summary")) next();
  });
  task?.addEventListener("change", () => next());
  next();
})();
