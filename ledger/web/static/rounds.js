// Ticking who is here, and keeping a round's page up to date. Both pages work without this.
const roll = document.querySelector(".roll");
if (roll) {
  const tools = roll.querySelector(".roll-tools");
  const counter = roll.form.querySelector("output");
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const count = () => {
    const ticked = roll.querySelectorAll("[name=here]:checked").length;
    counter.value = counter.dataset.words.replace("{count}", ticked);
  };
  tools.hidden = false;
  tools.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  tools.addEventListener("input", ({ target }) => {
    for (const name of roll.querySelectorAll(".who")) {
      name.closest("li").hidden = !plain(name.textContent).includes(plain(target.value.trim()));
    }
  });
  tools.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    for (const box of roll.querySelectorAll("li:not([hidden]) [name=here]")) {
      box.checked = Boolean(target.value);
    }
    roll.dispatchEvent(new Event("input", { bubbles: true }));
  });
  roll.form.addEventListener("input", ({ target }) => {
    if (target.type === "search") return;
    count();
    document.querySelector(".pairing-preview")?.remove(); // it is of other choices
  });
  addEventListener("pageshow", count);
}

if (document.getElementById("boards")) {
  const POLL_MS = 5000;
  const PATIENCE_MS = 15000;
  const live = (page) => [...page.querySelectorAll("[data-live]")];
  const asSent = (page) => new Map(live(page).map((part) => [part.id, part.outerHTML]));
  let shown = asSent(document);
  let queue = Promise.resolve(); // one request at a time, so that an old answer never comes last

  async function load(body) {
    const options = { method: body ? "POST" : "GET", body, signal: AbortSignal.timeout(PATIENCE_MS) };
    const response = await fetch(location.pathname + location.search, options);
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }

  // Only what has changed is replaced, so a half-typed score on another board stays.
  function show(page) {
    const fresh = asSent(page);
    const focused = document.activeElement.id;
    const changed = live(page).filter(({ id }) => fresh.get(id) !== shown.get(id));
    const hasOtherBoards = [...fresh.keys()].join() !== [...shown.keys()].join();
    if (hasOtherBoards) changed.unshift(page.getElementById("boards"));
    for (const part of changed) document.getElementById(part.id).replaceWith(part.cloneNode(true));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    document.title = page.title;
    shown = fresh;
  }

  async function refresh() {
    const page = await load().catch(() => null);
    const isRound = Boolean(page?.getElementById("boards"));
    if (isRound) show(page);
    document.querySelector(".offline").hidden = isRound;
  }

  async function send(id, body) {
    const page = await load(body).catch(() => null);
    let hitch = page?.querySelector(`#${id} .hitch`)?.childNodes ?? [];
    if (page?.getElementById("boards")) show(page);
    else {
      const textContent = page?.querySelector("main p")?.textContent ?? document.getElementById("boards").dataset.unsaved;
      hitch = [Object.assign(document.createElement("p"), { className: "error", textContent })];
    }
    const pairing = document.getElementById(id);
    pairing?.querySelector(".hitch").replaceChildren(...hitch);
    pairing?.removeAttribute("aria-busy");
  }

  document.addEventListener("submit", (event) => {
    const pairing = event.target.closest(".pairing");
    if (!pairing) return;
    event.preventDefault();
    if (pairing.hasAttribute("aria-busy")) return;
    pairing.setAttribute("aria-busy", "true");
    const body = new URLSearchParams(new FormData(event.target));
    if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
    queue = queue.then(() => send(pairing.id, body));
  });
  document.addEventListener("click", (event) => {
    if (event.target.matches(".print")) print();
    // By the second half of a double tap, another board's button may be under the finger.
    if (event.detail > 1 && event.target.closest(".pairing button")) event.preventDefault();
  });

  const catchUp = () => (queue = queue.then(() => document.hidden || refresh()));
  const poll = () => setTimeout(() => catchUp().then(poll), POLL_MS);
  poll();
  document.addEventListener("visibilitychange", catchUp);
  // Back may bring a stored copy of the page.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") catchUp();
  });
}
