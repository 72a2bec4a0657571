// Name completion, further rows for results, and dropping a file anywhere on its page.
let latestQuery;

document.addEventListener("input", async ({ target }) => {
  if (!target.matches("[list=names]") || !target.value.trim()) return;
  const query = (latestQuery = target.value);
  const response = await fetch(`names?${new URLSearchParams({ q: query })}`);
  const names = response.ok ? await response.json() : [];
  if (query === latestQuery) target.list.replaceChildren(...names.map((name) => new Option(name)));
});

const games = document.getElementById("games");
games?.addEventListener("input", ({ target }) => {
  const last = games.lastElementChild;
  const number = games.children.length;
  if (!last.contains(target) || number >= games.dataset.most) return;
  const row = last.cloneNode(true);
  row.querySelector(".error")?.remove();
  for (const control of row.children) {
    control.name = control.name.replace(/\d+/, number);
    control.ariaLabel = control.ariaLabel.replace(/\d+/, number + 1);
    control.value = "";
  }
  games.append(row);
});
// Enter moves on, as in a spreadsheet, rather than saving half a night.
games?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  event.target.nextElementSibling.focus();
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
