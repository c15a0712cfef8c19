// The works that this browser has shown with their makers' names. The arena rates no vote on one of them.
globalThis.nixbenchSeen = (() => {
  "use strict";
  const KEY = "nixbench-seen", MOST = 1000;

  function list() {
    try {
      return JSON.parse(localStorage.getItem(KEY)).filter((work) => typeof work === "string");
    } catch {
      return [];
    }
  }
  function save(works) {
    try {
      localStorage.setItem(KEY, JSON.stringify(works.slice(-MOST)));
    } catch {
      // Storage is blocked or full. A listener may still tell a vote server.
    }
  }
  function add(work) {
    save([...new Set([...list(), work])]);
    dispatchEvent(new CustomEvent("workseen", { detail: work }));
  }

  if (document.currentScript.dataset.work) add(document.currentScript.dataset.work);
  return { list, add };
})();
