// Tells the page when the artifact has loaded, and of each host that it needs and can't reach.
(() => {
  const page = parent, get = fetch.bind(window), checks = new Map();
  // With these the host has answered, and the mistake is the artifact's own.
  const NO_SUCH_FILE = [400, 404, 410];
  const foreign = (url) => /^https?:/.test(url) && new URL(url).host !== location.host;
  // Without its font a work is still there to judge.
  const neededStyle = (url) => !/font/i.test(url);
  const report = (url) => foreign(url) && page.postMessage({ nixbench: "unreachable", host: new URL(url).host }, "*");

  function check(url) {
    if (!foreign(url) || checks.has(url)) return;
    const answered = get(url, { cache: "force-cache" }).then(({ ok, status }) => ok || NO_SUCH_FILE.includes(status), () => false);
    checks.set(url, answered.then((fine) => fine || report(url)));
  }

  // A failed import names no URL, and the artifact may catch it. Only the list of requests has it.
  function checkImports(requests) {
    const tagged = [...document.querySelectorAll("script:not([type=module])")].map(sourceOf);
    for (const { name, initiatorType, responseStatus } of requests) {
      if (initiatorType === "script" && responseStatus !== 200 && !tagged.includes(name)) check(name);
    }
  }
  const sourceOf = (script) => script.src ?? script.href.baseVal;
  new PerformanceObserver((list) => checkImports(list.getEntries())).observe({ type: "resource" });

  addEventListener("error", ({ target }) => {
    if (target.localName === "script") check(sourceOf(target));
    if (target.rel === "stylesheet" && neededStyle(target.href)) check(target.href);
  }, true);
  addEventListener("securitypolicyviolation", ({ effectiveDirective: rule, blockedURI: url }) => {
    if (rule.startsWith("script-src") || (rule.startsWith("style-src") && neededStyle(url))) report(url);
  }, true);

  // `load` doesn't wait for import(), so the host that it would ask must have answered something.
  async function awaitImportHost() {
    const code = [...document.querySelectorAll("script")].map((script) => script.textContent).join("\n");
    const named = /\bimport\s*\(\s*["'`](https?:[^\s"'`]+)/.exec(code) ?? /["'`](https?:[^\s"'`]+\.m?js)["'`]/.exec(code);
    if (!named || !/\bimport\s*\(/.test(code)) return;
    const asked = ({ name }) => name.split("/")[2] === named[1].split("/")[2];
    if (!performance.getEntriesByType("resource").some(asked)) await get(named[1], { method: "HEAD", mode: "no-cors" }).catch(() => {});
  }

  addEventListener("load", async () => {
    await awaitImportHost();
    checkImports(performance.getEntriesByType("resource"));
    await Promise.all(checks.values());
    page.postMessage({ nixbench: "loaded" }, "*");
  });
})();
