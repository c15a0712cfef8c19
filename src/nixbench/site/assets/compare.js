// Shows verdicts that the build reached; nothing is computed here. Data comes in scripts, since file:// has no fetch.
window.nixbenchData = {};

(async () => {
  const byId = (id) => document.getElementById(id);
  const { root } = byId("compare").dataset;
  const OUTCOMES = { p: "pass", f: "fail", t: "timeout" };

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }
  const notice = (text) => make("p", { className: "notice" }, text);
  const chip = (kind, text) => make("span", { className: `chip ${kind}` }, text);
  const passes = (outcomes) => outcomes.split("p").length - 1;

  const load = (key, from = "") =>
    nixbenchData[key] ??
    new Promise((resolve) => {
      const done = () => resolve(nixbenchData[key]);
      document.head.append(make("script", { src: `${from}${key}.js`, onload: done, onerror: done }));
    });

  function fileView({ name, remark, lines }) {
    const rows = lines.map(([kind, number, pieces]) => {
      const code = make("code", {}, ...pieces.map(([className, text]) => make("span", { className }, text)));
      const row = make("div", { className: kind }, code);
      row.dataset.n = number ?? "";
      return row;
    });
    const title = make("summary", {}, name, make("small", {}, remark));
    return make("details", { className: "file", open: true }, title, make("div", { className: "code" }, ...rows));
  }

  function diffView(found) {
    if (!found) return [notice("This diff could not be loaded; reload the page.")];
    if (found.withheld) return [notice("Withheld: this agent's diff is one of the task's own answers.")];
    if (!found.diff) return [notice("No diff was kept.")];
    if (found.diff.cut) return [...found.diff.files.map(fileView), notice("The rest is too long to show.")];
    return found.diff.files.length ? found.diff.files.map(fileView) : [notice("The agent changed nothing.")];
  }

  function sideView(agent, letter, index, taskId) {
    const body = make("div", { className: "stack" });
    const link = make("a", { className: "small" }, "Open the trial");
    const buttons = agent.sources[index].map((_, run) =>
      make("button", { type: "button", onclick: () => show(run) }, `${run + 1}: ${OUTCOMES[agent.outcomes[index][run]]}`),
    );
    async function show(run) {
      const place = `trials/${agent.runs[agent.sources[index][run]]}/${taskId}`;
      buttons.forEach((button, at) => button.setAttribute("aria-pressed", at === run));
      link.href = `${root}${place}.html`;
      const found = await load(place, root);
      if (buttons[run].getAttribute("aria-pressed") === "true") body.replaceChildren(...diffView(found));
    }
    show(0);
    const title = make("p", { className: "small" }, make("b", {}, `${letter}: ${agent.title} `), ...agent.marks.map((mark) => chip("warn", mark)));
    const runs = make("div", { className: "filters" }, make("div", { className: "tabs" }, ...buttons), link);
    return make("div", {}, title, runs, body);
  }

  function taskView(pair, index) {
    const [taskId, name] = tasks[index];
    const tallies = pair.map((agent, side) => {
      const [passed, runs] = [passes(agent.outcomes[index]), agent.rounds];
      return chip(passed === runs ? "pass" : passed ? "" : "fail", `${"AB"[side]} ${passed}/${runs}`);
    });
    const details = make("details", { className: "file pair" }, make("summary", {}, name || taskId, make("small", {}, ...tallies)));
    const fill = () =>
      details.append(make("div", { className: "sides" }, ...pair.map((agent, side) => sideView(agent, "AB"[side], index, taskId))));
    details.addEventListener("toggle", fill, { once: true });
    return details;
  }

  function showTasks(pair) {
    const rate = (agent, index) => passes(agent.outcomes[index]) / agent.rounds;
    const differs = (index) => rate(pair[0], index) !== rate(pair[1], index);
    const all = [...tasks.keys()];
    const groups = { "Where they differ": all.filter(differs), "Where they agree": all.filter((index) => !differs(index)) };
    for (const [title, members] of Object.entries(groups)) {
      if (members.length) byId("tasks").append(make("h2", { className: "later" }, title), ...members.map((index) => taskView(pair, index)));
    }
    byId("tasks").querySelector("details")?.setAttribute("open", "");
  }

  function showVerdict(found, flipped) {
    const sign = flipped ? -1 : 1;
    const [low, high] = found.ci95.map((end) => sign * end).sort((a, b) => a - b);
    const winner = (found.verdict === "better") === flipped ? "B" : "A";
    byId("headline").textContent = found.verdict === "unclear" ? "Too close to call" : `${winner} is better`;
    byId("summary").textContent = found.summary;
    byId("power").textContent =
      found.detectable === null
        ? "With so few tasks, this study could not have detected a difference of any size."
        : `The smallest difference that this study could have detected is ${(100 * found.detectable).toFixed(0)} points.`;
    for (const [name, value] of Object.entries({ at: sign * found.difference, low, high })) {
      byId("gap").style.setProperty(`--${name}`, (value + 1) / 2);
    }
    byId("gap").hidden = false;
  }

  async function show() {
    const asked = location.hash;
    const chosen = (side) => agents.find(({ slug }) => slug === new URLSearchParams(asked.slice(1)).get(side));
    const a = chosen("a") ?? agents[0];
    const pair = [a, chosen("b") ?? agents.find((agent) => agent !== a)];
    const flipped = agents.indexOf(pair[0]) > agents.indexOf(pair[1]);
    const [higher, lower] = flipped ? [...pair].reverse() : pair;
    const found = (await load(`compare/${higher.slug}`))?.[lower.slug];
    if (asked !== location.hash) return;
    pair.forEach((agent, side) => {
      byId("ab"[side]).value = agent.slug;
      const about = `pass@1 (${agent.interval}), ${agent.rounds} run${agent.rounds > 1 ? "s" : ""}`;
      const link = make("a", { className: "quiet", href: `agents/${agent.slug}.html` }, agent.rate);
      byId(`side-${"ab"[side]}`).querySelector(".standing").replaceChildren(link, make("small", {}, about), ...agent.marks.map((mark) => chip("warn", mark)));
    });
    for (const id of ["summary", "power", "tasks"]) byId(id).replaceChildren();
    byId("gap").hidden = true;
    byId("headline").textContent = higher === lower ? "Choose two different agents" : "The results have changed; reload the page";
    if (!found) return;
    showVerdict(found, flipped);
    showTasks(pair);
  }

  const { agents, tasks } = await load("contenders");
  for (const side of "ab") {
    byId(side).addEventListener("change", () => (location.hash = `a=${byId("a").value}&b=${byId("b").value}`));
  }
  addEventListener("hashchange", () => {
    if (location.hash === "#main") return;
    show();
    byId("compare").querySelector(".sides").scrollIntoView({ block: "nearest" });
  });
  show();
})();
