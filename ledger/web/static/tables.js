// Sorting, and narrowing a list as a name is typed. Only tables that are whole get either.
for (const table of document.querySelectorAll(".sortable table")) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, at) => {
    if (!heading.textContent) return;
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.onclick = () => {
      const isNumber = heading.matches(".n");
      const largestFirst = heading.matches(".n:not(.c-rank), .d");
      const was = heading.getAttribute("aria-sort");
      const descending = was ? was === "ascending" : largestFirst;
      const compare = (a, b) =>
        isNumber ? (parseFloat(a) || 0) - (parseFloat(b) || 0) : a.localeCompare(b);
      const rows = [...table.tBodies[0].rows].sort(
        (a, b) => compare(a.cells[at].textContent, b.cells[at].textContent) * (descending ? -1 : 1),
      );
      table.tBodies[0].append(...rows);
      headings.forEach((each) => each.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    };
  });
}

const filtered = document.querySelector("[data-filtered] .scroll");
if (filtered) {
  const box = document.querySelector(".search input");
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const nobody = Object.assign(document.createElement("p"), {
    className: "note",
    textContent: "Nobody here has that name.",
  });
  filtered.after(nobody);
  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  box.oninput = () => {
    const words = plain(box.value).split(/[\s,]+/);
    const cells = [...filtered.querySelectorAll("td.c-player")];
    for (const cell of cells) {
      cell.parentNode.hidden = !words.every((word) => plain(cell.textContent).includes(word));
    }
    nobody.hidden = cells.some((cell) => !cell.parentNode.hidden);
  };
  box.oninput();
}
