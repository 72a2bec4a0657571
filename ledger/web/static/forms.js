// The organiser's forms: name completion, further rows, drafts, and the way to a fault.
(() => {
  let latestQuery;
  document.addEventListener("input", async ({ target }) => {
    if (!target.matches("[list=names]")) return;
    // After "Ann + " it is the partner who is looked for.
    const [, before, name] = target.value.match(/^(.*\+\s*|)(.*)$/);
    if (!name.trim()) return;
    const query = (latestQuery = target.value);
    const response = await fetch(`names?${new URLSearchParams({ q: name })}`).catch(() => null);
    const names = response?.ok ? await response.json() : [];
    if (query === latestQuery) target.list.replaceChildren(...names.map((each) => new Option(before + each)));
  });

  /** Add an empty copy of a list's last item. `pattern` finds the item's number in a box's name. */
  function extend(list, pattern, labelled) {
    const number = list.children.length;
    if (number >= list.dataset.most) return false;
    const item = list.lastElementChild.cloneNode(true);
    item.querySelector(".error")?.remove();
    for (const box of item.querySelectorAll("[name]")) {
      box.name = box.name.replace(pattern, number);
      box.ariaInvalid = null;
      if (box.type === "checkbox") box.checked = false;
      else box.value = "";
    }
    for (const each of item.querySelectorAll(labelled)) each.ariaLabel = each.ariaLabel.replace(/\d+(?=\D*$)/, number + 1);
    list.append(item);
    return true;
  }
  const games = document.getElementById("games");
  const addGame = () => extend(games, /\d+/, ".pairing [aria-label], .places");
  const addPlace = (places) => extend(places, /\d+(?=\D*$)/, "[aria-label]");

  document.addEventListener("input", ({ target }) => {
    if (games?.lastElementChild.contains(target)) addGame();
    const places = target.closest(".places");
    if (places?.lastElementChild.contains(target)) addPlace(places);
  });

  // Enter moves on, as in a spreadsheet, rather than saving half a night.
  games?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    const wanted = event.target.matches(".score") && event.target.value ? "input" : "input, select";
    const boxes = [...games.querySelectorAll(wanted)].filter((box) => box.offsetParent && box.type !== "checkbox");
    if (boxes.includes(event.target)) boxes[boxes.indexOf(event.target) + 1]?.focus();
  });

  const chooser = document.querySelector("input[type=file]");
  if (chooser) {
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      if (event.dataTransfer.files.length === 1) chooser.files = event.dataTransfer.files;
      else alert(chooser.form.dataset.oneFile);
    });
  }

  const form = document.getElementById("action");
  const fault = form?.querySelector("[aria-invalid], [role=alert][tabindex]");
  if (fault) {
    fault.focus({ preventScroll: true });
    fault.scrollIntoView({ block: fault.matches("[aria-invalid]") ? "center" : "start" });
  }

  // A draft lasts as long as its tab. It keeps the form's token, so that if a save went through
  // unseen, the server knows the draft for what it is.
  const saved = document.querySelector("[data-saved]")?.dataset.saved;
  if (saved) sessionStorage.setItem(`saved ${saved}`, "yes");
  if (!form) return;
  const isSaved = (token) => sessionStorage.getItem(`saved ${token}`);
  // A night's rows go along from pool to pool.
  const key = `draft ${form.dataset.slug === "enter" ? "enter" : location.pathname + location.search}`;
  const isTick = (box) => box.type === "checkbox" || box.type === "radio";
  const boxes = () =>
    [...form.querySelectorAll("input[name], select[name], textarea[name]")].filter(
      (box) => box.name !== "csrf" && box.type !== "file",
    );

  function keepDraft() {
    const filled = boxes().filter((box) => box.value && (box.checked || !isTick(box)));
    sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(filled.map((box) => [box.name, box.value]))));
  }

  function makeRoomFor(name) {
    const row = name.match(/^(?:white|black|result|score|order)-(\d+)/);
    while (games && row && games.children.length <= Number(row[1]) + 1 && addGame());
    const place = name.match(/^(order-\d+|places)-(\d+)/);
    const places = place && form.elements[`${place[1]}-0`]?.closest(".places");
    while (places && places.children.length <= Number(place[2]) + 1 && addPlace(places));
  }

  function restoreDraft() {
    const draft = JSON.parse(sessionStorage.getItem(key));
    if (!draft || isSaved(draft.token)) return sessionStorage.removeItem(key);
    Object.keys(draft).forEach(makeRoomFor);
    for (const box of boxes()) {
      if (isTick(box)) box.checked = draft[box.name] === box.value;
      else if (box.type !== "hidden" || box.name in draft) {
        box.value = draft[box.name] ?? "";
        if (box.value !== (box.defaultValue ?? box.value)) box.closest("details")?.setAttribute("open", "");
      }
    }
    document.getElementById("restored").hidden = false;
  }

  for (const link of form.querySelectorAll(".links a")) link.search = location.search;

  // A match's rows go by team and not by colour, so they are drawn again. The draft comes along.
  form.querySelector(".match[data-coloured]:not([open]) summary")?.addEventListener("click", (event) => {
    event.preventDefault();
    location.assign("?match=1");
  });

  const openAfresh = () => location.replace(location.pathname + location.search);
  document.querySelector("#restored a").addEventListener("click", (event) => {
    event.preventDefault();
    sessionStorage.removeItem(key);
    openAfresh();
  });
  // A file cannot be kept, and what was said about one must not be taken for the next.
  const hasDraft = !chooser && !("preview" in form.dataset);
  if (hasDraft) form.addEventListener("input", keepDraft);

  addEventListener("pageshow", ({ persisted }) => {
    // Back, after saving, must not show what was saved as if it were still to do.
    if (isSaved(form.elements.token.value)) return openAfresh();
    if (!hasDraft) return;
    const isAnswer = "posted" in form.dataset && !persisted && performance.getEntriesByType("navigation")[0].type === "navigate";
    if (isAnswer) keepDraft();
    else restoreDraft();
  });
})();
