// An identity as elements. show.html lays out the same in its markup.
(() => {
  "use strict";
  const { make, say } = arena;
  const initial = (name) => [...name][0]?.toUpperCase();
  const chip = (text, kind = "") => text && make("span", { className: `chip ${kind}` }, text);
  const effort = (who) => who.effort && say("effort", { level: arena.term(who.effort) });

  arena.setupOf = (who) => [who.harness, effort(who), who.variant].filter(Boolean).join(" · ");

  arena.maker = (who) => [
    make("span", { className: "emblem", ariaHidden: "true" }, who.icon ? make("img", { src: who.icon, alt: "" }) : initial(who.label)),
    make("b", {}, who.label),
  ];

  arena.chips = (who) =>
    make("p", { className: "chips" }, chip(who.harness), chip(effort(who)), chip(who.variant, "accent"), chip(who.mark && say(who.mark), "warn"));

  function contributor({ name, profile, avatar }) {
    const face = make("span", { className: "avatar", ariaHidden: "true" }, initial(name), avatar && make("img", { src: avatar, alt: "" }));
    return make("p", { className: "contributor" }, say("contributed"), make("a", profile ? { href: profile } : {}, face, name));
  }

  arena.percent = (rate) => `${Math.round(100 * rate)}%`;
  arena.span = ([low, high]) => `${Math.round(100 * low)}–${arena.percent(high)}`;

  arena.byline = (who) => {
    const chips = arena.chips(who);
    if (who.pass_ci95) chips.append(chip(`pass@1 ${arena.percent(who.pass_at_1)} (${arena.span(who.pass_ci95)})`, "pass"));
    const note = who.note && make("p", { className: "verbatim" }, who.note[document.documentElement.lang]);
    return [chips, note, who.contributor && contributor(who.contributor)].filter(Boolean);
  };

  // The initial lies underneath.
  document.addEventListener("error", ({ target }) => target.matches?.(".avatar img") && target.remove(), true);
})();
