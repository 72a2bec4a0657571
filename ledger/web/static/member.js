// A member's report is sent from the page, so that a dropped connection loses nothing typed.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const body = new URLSearchParams(new FormData(form));
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  try {
    const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout?.(15000) });
    if (response.redirected) return location.assign(response.url);
    const answer = new DOMParser().parseFromString(await response.text(), "text/html");
    // A proxy's own error page has no such part, and so counts as no answer.
    document.getElementById("main").replaceChildren(...answer.getElementById("main").childNodes);
    scrollTo(0, 0);
  } catch {
    Object.assign(form.querySelector(".error"), { textContent: form.dataset.failed, hidden: false });
  } finally {
    form.ariaBusy = null;
  }
  document.querySelector(".error:not([hidden])")?.focus();
});

document.getElementById("own-name")?.addEventListener("input", ({ target }) => {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  for (const game of document.querySelectorAll(".paired")) {
    game.hidden = !plain(game.firstChild.textContent).includes(plain(target.value.trim()));
  }
});
