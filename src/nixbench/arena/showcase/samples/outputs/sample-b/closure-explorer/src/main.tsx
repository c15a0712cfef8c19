import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { closure, names, packages, rebuilt, total } from "./packages";

function App() {
  const [chosen, choose] = useState(() => names.find((name) => name === localStorage.getItem("chosen")) ?? "curl");
  useEffect(() => localStorage.setItem("chosen", chosen), [chosen]);
  const needed = closure(chosen), users = rebuilt(chosen);
  const pick = (name: string) => <button key={name} aria-pressed={name === chosen} onClick={() => choose(name)}>{name}</button>;
  return (
    <main>
      <h1>The packing list</h1>
      <nav>{names.map(pick)}</nav>
      <h2 aria-live="polite">To run {chosen}, you carry {total(chosen)} MiB</h2>
      {needed.sort((a, b) => packages[b].size - packages[a].size).map((name) => (
        <div className="row" key={name}>
          <span>{name}</span>
          <i style={{ width: `${(100 * packages[name].size) / total(chosen)}%` }} />
          <span>{packages[name].size} MiB</span>
        </div>
      ))}
      <h2>If {chosen} changes, you also rebuild</h2>
      {users.length ? users.map(pick) : <p>Nothing: no package here depends on it.</p>}
    </main>
  );
}

createRoot(document.getElementById("root")!).render(<App />);
