// Runs before the artifact. A sandbox has no storage, and even reading `localStorage` there throws.
(() => {
  function memory() {
    const items = new Map();
    const storage = Object.create(Storage.prototype, Object.getOwnPropertyDescriptors({
      get length() { return items.size; },
      key: (index) => [...items.keys()][index] ?? null,
      getItem: (key) => items.get(String(key)) ?? null,
      setItem: (key, value) => void items.set(String(key), String(value)),
      removeItem: (key) => void items.delete(String(key)),
      clear: () => items.clear(),
    }));
    return new Proxy(storage, {
      get: (_, key) => (key in storage ? storage[key] : items.get(key)),
      set: (_, key, value) => Boolean(items.set(String(key), String(value))),
      has: (_, key) => key in storage || items.has(key),
      deleteProperty: (_, key) => items.delete(key) || true,
      ownKeys: () => [...items.keys()],
      getOwnPropertyDescriptor: (_, key) =>
        items.has(key) ? { value: items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
    });
  }
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { value: memory(), configurable: true });
  }

  const cookies = new Map();
  Object.defineProperty(document, "cookie", {
    configurable: true,
    get: () => [...cookies.values()].join("; "),
    set: (text) => cookies.set(String(text).split("=")[0].trim(), String(text).split(";")[0].trim()),
  });
})();
