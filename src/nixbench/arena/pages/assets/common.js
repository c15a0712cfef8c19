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

  // For what the data has in English: an effort, or a remark on a diff's file.
  const term = (english) => (Object.hasOwn(setup.terms, english.toLowerCase()) ? setup.terms[english.toLowerCase()] : english);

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

  function canKeep() {
    keep("nixbench-storage-works", true);
    return unsaved.size === 0;
  }

  // Where the visitor is forgotten with the page, no number of votes would open the leaderboard.
  function showProgress(element, { votes, needed }) {
    if (arena.votes.forgetful()) return element.replaceChildren(say(setup.votesUrl === null ? "no_storage" : "no_cookie"));
    const pips = Array.from({ length: needed }, (_, i) => make("i", { className: i < votes ? "cast" : "" }));
    element.replaceChildren(...pips, votes < needed ? say("progress", { votes, needed }) : say("unlocked"));
  }

  // A place is what a page shows: a run, a board or a task. It is kept in the URL, and in the other language's.
  const language = document.querySelector(".language"), lost = document.querySelector(".lost");
  function setPlace(place) {
    const hash = place.split("/").map(encodeURIComponent).join("/");
    history.replaceState(null, "", hash ? `#${hash}` : location.href.split("#")[0]);
    language.hash = hash;
    lost.hidden = true;
  }

  // `show` says whether the page has the place.
  function followPlace(show) {
    function follow(event) {
      // The link that skips to the content names no place.
      const hash = location.hash === "#main" ? "" : location.hash.slice(1);
      if (event && location.hash === "#main") return;
      const place = new URLSearchParams(`place=${hash.replace(/[+&]/g, encodeURIComponent)}`).get("place");
      language.hash = hash;
      lost.textContent = say("lost", { place });
      lost.hidden = show(place);
    }
    addEventListener("hashchange", follow);
    follow();
  }

  function explain(error) {
    if (!(error instanceof Failure)) throw error;
    return error.message;
  }

  return { setup, Failure, say, term, make, script, data, recall, keep, canKeep, showProgress, explain, setPlace, followPlace };
})();
