// Shows verdicts that the build reached; nothing is computed here. Data comes in scripts, since file:// has no fetch.
window.nixbenchData = {};

(async () => {
  const byId = (id) => document.getElementById(id);
  const { root, folder } = byId("compare").dataset;
  const OUTCOMES = { p: "pass", f: "fail", t: "timeout" };

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }
  const notice = (...parts) => make("p", { className: "notice" }, ...parts);
  const number = (value) => value.toLocaleString("en");
  const chip = (kind, text) => make("span", { className: `chip ${kind}` }, text);
  const passes = (outcomes) => outcomes.split("p").length - 1;
  const rate = (agent, index) => passes(agent.outcomes[index]) / agent.rounds;

  const load = (key) =>
    nixbenchData[key] ??
    new Promise((resolve) => {
      const done = () => resolve(nixbenchData[key]);
      document.head.append(make("script", { src: `${root}${key}.js`, onload: done, onerror: done }));
    });

  function fileView({ name, remark, added, removed, lines, left_out }) {
    const rows = lines.map(([kind, place, pieces]) => {
      const code = make("code", {}, ...pieces.map(([className, text]) => make("span", { className }, text)));
      const row = make("div", { className: kind }, code);
      row.dataset.n = place ?? "";
      return row;
    });
    const counts = make("small", {}, `${remark} `, make("ins", {}, `+${number(added)}`), " ", make("del", {}, `−${number(removed)}`));
    const rest = left_out ? [notice(`Too long to show: ${number(left_out)}${rows.length ? " more" : ""} line${left_out > 1 ? "s" : ""}.`)] : [];
    const open = rows.length > 0 && !left_out;
    return make("details", { className: "file", open }, make("summary", {}, name, counts), make("div", { className: "code" }, ...rows), ...rest);
  }

  function diffView(found) {
    if (!found) return [notice("This diff could not be loaded; reload the page.")];
    if (found.withheld) return [notice("Withheld: this agent's diff is one of the task's own answers.")];
    if (!found.diff) return [notice("No diff was kept.")];
    return found.diff.files.length ? found.diff.files.map(fileView) : [notice("The agent changed nothing.")];
  }

  function sideView(agent, letter, index, taskId, first) {
    const body = make("div", { className: "stack" });
    const link = make("a", { className: "small" }, "Open the trial");
    const buttons = agent.sources[index].map((_, run) =>
      make("button", { type: "button", onclick: () => show(run) }, `${run + 1}: ${OUTCOMES[agent.outcomes[index][run]]}`),
    );
    async function show(run) {
      const place = `trials/${agent.runs[agent.sources[index][run]]}/${taskId}`;
      buttons.forEach((button, at) => button.setAttribute("aria-pressed", at === run));
      link.href = `${root}${place}.html`;
      const found = await load(place);
      if (buttons[run].getAttribute("aria-pressed") === "true") body.replaceChildren(...diffView(found));
    }
    show(first);
    const title = make("p", { className: "small" }, make("b", {}, `${letter}: ${agent.title} `), ...agent.marks.map((mark) => chip(mark === "verified" ? "pass" : "warn", mark)));
    const runs = make("div", { className: "filters" }, make("div", { className: "tabs" }, ...buttons), link);
    return make("div", {}, title, runs, body);
  }

  // Where two agents differ, the trial to show first is a pass of the better one's, and a failure of the other's.
  function tellingTrial(agent, other, index) {
    const lead = rate(agent, index) - rate(other, index);
    return lead ? agent.outcomes[index].search(lead > 0 ? /p/ : /[^p]/) : 0;
  }

  function taskView(pair, index) {
    const [taskId, name] = tasks[index];
    const tallies = pair.map((agent, side) => {
      const [passed, runs] = [passes(agent.outcomes[index]), agent.rounds];
      return chip(passed === runs ? "pass" : passed ? "" : "fail", `${"AB"[side]} ${passed}/${runs}`);
    });
    const details = make("details", { className: "file pair" }, make("summary", {}, name || taskId, make("small", {}, ...tallies)));
    const view = (agent, side) => sideView(agent, "AB"[side], index, taskId, tellingTrial(agent, pair[1 - side], index));
    const fill = () => details.append(make("div", { className: "sides" }, ...pair.map(view)));
    details.addEventListener("toggle", fill, { once: true });
    return details;
  }

  function showTasks(pair) {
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
    byId("summary").textContent = flipped ? found.reversed_summary : found.summary;
    byId("power").textContent = found.power;
    for (const [name, value] of Object.entries({ at: sign * found.difference, low, high })) {
      byId("gap").style.setProperty(`--${name}`, (value + 1) / 2);
    }
    const line = ([name, ...cells]) => make("tr", {}, make("th", { scope: "row" }, name), ...cells.map((text) => make("td", { className: "num" }, text)));
    byId("means").querySelector("tbody").replaceChildren(...(flipped ? found.reversed_means : found.means).map(line));
    byId("gap").hidden = byId("means").hidden = false;
  }

  function showSide(agent, side) {
    Object.assign(byId(side), { value: agent?.slug ?? "", disabled: false });
    const standing = byId(`side-${side}`).querySelector(".standing");
    if (!agent) return standing.replaceChildren();
    const about = `pass@1 (${agent.interval}), ${agent.rounds} run${agent.rounds > 1 ? "s" : ""}`;
    const link = make("a", { className: "quiet", href: `${root}${folder}agents/${agent.slug}.html` }, agent.rate);
    standing.replaceChildren(link, make("small", {}, about), ...agent.marks.map((mark) => chip(mark === "verified" ? "pass" : "warn", mark)));
  }

  const agentNamed = (name) => agents.find(({ slug }) => slug === names[name]);

  // What to say of a link that names an agent which this board doesn't rank, or an id that several agents have.
  async function remarksOn(asked) {
    const missing = asked.filter((name) => !agentNamed(name));
    if (!missing.length) {
      const shared = asked.filter((name) => agents.filter((agent) => agent.short_slug === name).length > 1);
      return shared.map((name) => notice(`${name} has several configurations on this board. This is the one that was run first.`));
    }
    const boards = ((await load("boards/contenders")) ?? []).filter((board) => asked.every((name) => board.agents.includes(name)));
    const links = boards.flatMap((board, at) => [at ? "; " : " It opens on: ", make("a", { href: `${root}${board.folder}compare.html${location.hash}` }, board.title)]);
    const said = notice(`This link names ${missing.join(" and ")}, which this board doesn't rank.`, ...(links.length ? [...links, "."] : [" No other board can show it either."]));
    said.classList.add("warn");
    return [said];
  }

  async function show() {
    const { hash } = location;
    const [nameA, nameB] = [..."ab"].map((side) => new URLSearchParams(hash.slice(1)).get(side));
    const anyBut = (other) => agents.find((agent) => agent !== other);
    const a = nameA ? agentNamed(nameA) : anyBut(agentNamed(nameB));
    const b = nameB ? agentNamed(nameB) : anyBut(a);
    const flipped = agents.indexOf(a) > agents.indexOf(b);
    const [higher, lower] = flipped ? [b, a] : [a, b];
    const found = a && b && (await load(`${folder}compare/${higher.slug}`))?.[lower.slug];
    const remarks = await remarksOn([nameA, nameB].filter(Boolean));
    if (hash !== location.hash) return;
    byId("link").replaceChildren(...remarks);
    showSide(a, "a");
    showSide(b, "b");
    for (const id of ["summary", "power", "tasks"]) byId(id).replaceChildren();
    byId("gap").hidden = byId("means").hidden = true;
    byId("headline").textContent = a && b && a !== b ? "The results have changed; reload the page" : "Choose two different agents";
    if (!found) return;
    // The address always names the pair in full, so that it opens the same pair when it is shared.
    history.replaceState(null, "", `#a=${a.slug}&b=${b.slug}`);
    showVerdict(found, flipped);
    showTasks([a, b]);
  }

  const { agents, names, tasks } = await load(`${folder}contenders`);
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
