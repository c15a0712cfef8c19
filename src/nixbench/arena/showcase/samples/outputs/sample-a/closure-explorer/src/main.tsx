import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { closure, names, packages, rebuilt, total } from "./packages";
import "./style.css";

const depth = (name: string): number => Math.max(-1, ...packages[name].needs.map(depth)) + 1;
function place(name: string) {
  const row = names.filter((other) => depth(other) === depth(name));
  return { x: ((row.indexOf(name) + 0.5) / row.length) * 100, y: 90 - depth(name) * 20 };
}

function App() {
  const [chosen, choose] = useState(() => names.find((name) => name === localStorage.getItem("chosen")) ?? "curl");
  useEffect(() => localStorage.setItem("chosen", chosen), [chosen]);
  const needed = closure(chosen), users = rebuilt(chosen);
  const role = (name: string) => (name === chosen ? "chosen" : needed.includes(name) ? "needed" : users.includes(name) ? "user" : "");
  return (
    <main>
      <h1>What comes with {chosen}?</h1>
      <p aria-live="polite">
        Its closure is <b className="needed">{needed.length} in all, {total(chosen)} MiB</b>. Change it, and <b className="user">{users.length} more</b> must be rebuilt.
      </p>
      <section>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          {names.flatMap((name) => packages[name].needs.map((need) => {
            const from = place(name), to = place(need), middle = (from.y + to.y) / 2;
            const kind = needed.includes(name) ? "needed" : need === chosen || users.includes(need) ? "user" : "";
            return <path key={name + need} className={kind} d={`M${from.x} ${from.y}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${to.y}`} />;
          }))}
        </svg>
        {names.map((name) => (
          <button key={name} className={role(name)} aria-pressed={name === chosen} onClick={() => choose(name)}
            style={{ left: `${place(name).x}%`, top: `${place(name).y}%` }}>{name}</button>
        ))}
      </section>
    </main>
  );
}

createRoot(document.getElementById("root")!).render(<App />);
