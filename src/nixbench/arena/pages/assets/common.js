// What the arena's scripts share. They are classic scripts, since modules don't load from file://.
globalThis.nixbenchData ??= {};
globalThis.arena = (() => {
  "use strict";
  const setup = JSON.parse(document.getElementById("arena-setup").textContent);

  // `code` is a key of words.errors.
  class Failure extends Error {
    constructor(code) {
      super(setup.words.errors[code] ?? setup.words.errors.unavailable);
      this.code = code;
    }
  }

  const say = (key, values = {}) => setup.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

  // Children that are strings become text, never markup.
  function make(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children.filter(Boolean));
    return made;
  }

  const script = (src, code) =>
    new Promise((onload, reject) => {
      document.head.append(make("script", { src, onload, onerror: () => reject(new Failure(code)) }));
    });

  async function data(name) {
    if (!(name in nixbenchData)) await script(`${setup.folder}data/${name}.js`, "missing");
    return nixbenchData[name];
  }

  // Where storage is blocked or full, a value lasts for this page.
  const unsaved = new Map();
  function recall(key) {
    try {
      return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  }
  function keep(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  }

  function showProgress(element, { votes, needed }) {
    const pips = Array.from({ length: needed }, (_, i) => make("i", { className: i < votes ? "cast" : "" }));
    element.replaceChildren(...pips, votes < needed ? say("progress", { votes, needed }) : say("unlocked"));
  }

  function explain(error) {
    if (!(error instanceof Failure)) throw error;
    return error.message;
  }

  return { setup, Failure, say, make, script, data, recall, keep, showProgress, explain };
})();
