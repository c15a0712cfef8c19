const form = document.querySelector("form");
const venue = document.body.dataset.venue;
const post = (path, message) => fetch(path, { method: "POST", body: JSON.stringify(message) }).then((r) => r.json());

for (const event of await (await fetch("/events")).json()) {
  if (!venue || event.venue === venue) {
    const chosen = location.hash === `#/events/${event.id}`;
    form.event.add(new Option(`${event.title}, ${(event.price / 100).toFixed(2)}`, event.id, chosen, chosen));
  }
}

form.addEventListener("submit", async (submission) => {
  submission.preventDefault();
  await post("/session", { email: form.email.value });
  const answer = await post("/orders", { event: form.event.value, seats: +form.seats.value, card: form.card.value });
  form.querySelector("output").value = answer.error ?? `Order ${answer.order} is on its way to your inbox.`;
});
