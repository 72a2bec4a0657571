// Sorting, narrowing and printing. Only tables that are whole are sorted or narrowed.
const figureIn = (cell) =>
  parseFloat(cell.textContent.replace("½", ".5").replace(",", ".")) || 0;

for (const table of document.querySelectorAll(".sortable table")) {
  const headings = [...table.tHead.rows[0].cells];
  const alphabet = new Intl.Collator(document.documentElement.lang);
  headings.forEach((heading, at) => {
    if (!heading.textContent || heading.matches(".c-act")) return;
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.onclick = () => {
      const isNumber = heading.matches(".n");
      const was = heading.getAttribute("aria-sort");
      const descending = was ? was === "ascending" : heading.matches(".n:not(.c-rank), .d");
      const valueOf = (cell) =>
        isNumber ? figureIn(cell) : (cell.querySelector("time")?.dateTime ?? cell.textContent);
      const compare = isNumber ? (a, b) => a - b : alphabet.compare;
      const rows = [...table.tBodies[0].rows].map((row) => [valueOf(row.cells[at]), row]);
      rows.sort(([a], [b]) => compare(a, b) * (descending ? -1 : 1));
      for (const [, row] of rows) table.tBodies[0].append(row);
      headings.forEach((each) => each.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    };
  });
}

// As core/names.py: no case, accents or punctuation. A test holds the two together.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", æ: "ae", œ: "oe", þ: "th", ς: "σ" };
const nameWords = (name) =>
  name
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(/./gu, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/(?<=[a-zα-ω])[\u0300-\u036f]+/g, "")
    .split(/[^\p{L}\p{M}\p{N}]+/u);

function narrow(panel) {
  const box = document.querySelector(".search input");
  const limits = document.querySelector("[data-narrowing]");
  const tally = panel.querySelector(".tally");
  const lines = [...panel.querySelectorAll("td.c-player")].map((cell) => {
    const row = cell.parentNode;
    const givenNameFirst = cell.textContent.split(",").reverse().join(" ");
    const rankCell = row.querySelector(".c-rank");
    return { row, key: nameWords(givenNameFirst).join(""), rankCell, rank: rankCell?.textContent };
  });
  const limit = (column) => limits?.querySelector(`[data-column=${column}]`)?.valueAsNumber;
  const figure = (line, column) => figureIn(line.row.querySelector(`.c-${column}`));

  function apply() {
    const [under, fewest, words] = [limit("rating"), limit("games"), nameWords(box?.value ?? "")];
    const isUnder = (rating) => rating > 0 && rating < under;
    const kept = lines.filter(
      (line) => (!under || isUnder(figure(line, "rating"))) && (!fewest || figure(line, "games") >= fewest),
    );
    // A category is ranked from 1, as on a server. Looking for a name moves nobody.
    let rank = 0;
    kept.forEach((line, at) => {
      if (line.rank !== kept[at - 1]?.rank) rank = at + 1;
      if (line.rankCell) line.rankCell.textContent = kept.length < lines.length ? rank : line.rank;
    });
    const shown = new Set(kept.filter((line) => words.every((word) => line.key.includes(word))));
    for (const line of lines) line.row.hidden = !shown.has(line);
    const some = tally.dataset.some.replace("{shown}", shown.size).replace("{all}", lines.length);
    const isUnknown = kept.length && !shown.size;
    tally.textContent = isUnknown ? tally.dataset.nobody : shown.size < lines.length ? some : "";
    document.body.classList.toggle("searching", Boolean(box?.value));
    return shown.size;
  }

  if (limits) Object.assign(limits, { hidden: false, oninput: apply });
  if (box) {
    box.value ||= new URLSearchParams(location.search).get("q") ?? "";
    box.oninput = apply;
    box.form.onsubmit = (event) => {
      if (apply()) event.preventDefault();
    };
  }
  // After Back, the browser has only now put back what was typed.
  addEventListener("pageshow", apply);
  apply();
}
document.querySelectorAll("[data-filtered]").forEach(narrow);

function frameWideTables() {
  for (const frame of document.querySelectorAll(".more + .scroll")) {
    const isWide = frame.firstElementChild.offsetWidth > frame.offsetWidth;
    frame.classList.toggle("wide", isWide);
    frame.classList.toggle("fits", !isWide);
    frame.previousElementSibling.hidden = !isWide;
  }
}
addEventListener("resize", frameWideTables);
frameWideTables();

for (const button of document.querySelectorAll("[data-print]")) {
  const panel = button.closest(".panel");
  button.hidden = false;
  button.onclick = () => {
    panel.classList.add("alone");
    addEventListener("afterprint", () => panel.classList.remove("alone"), { once: true });
    print();
  };
}
