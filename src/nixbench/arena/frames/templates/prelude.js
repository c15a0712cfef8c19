{% include "stand-ins.js" %}
{% include "loading.js" %}
// Esc gives the keyboard back to the page. An artifact may well have a variable named `parent`.
((page) => addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.pointerLockElement) page.postMessage({ nixbench: "leave" }, "*");
}, true))(parent);
document.currentScript.remove();
