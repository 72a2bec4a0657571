// A player's page: the chart's range and values, and which games are shown.
const LATEST_GAMES = 10;

// As the rest of the page has them: ISO in English.
function writtenDate(day) {
  const language = document.documentElement.lang;
  const local = { dateStyle: "medium", timeZone: "UTC" };
  return language === "en" ? day : new Date(day).toLocaleDateString(language, local);
}

function offerRanges(charts, buttons) {
  buttons.forEach((button, chosen) => {
    button.parentNode.hidden = false;
    button.onclick = () => {
      buttons.forEach((each, at) => each.setAttribute("aria-pressed", at === chosen));
      charts.forEach((each, at) => (each.hidden = at !== chosen));
      charts[chosen].firstElementChild.onpointerleave({});
    };
  });
}

function showValues(svg, readout) {
  const values = svg.dataset.values.split(" ").map((each) => each.split(","));
  const places = [...svg.querySelector("polyline").points];
  const dot = svg.querySelector("circle");
  let current;
  const show = (at) => {
    current = Math.max(0, Math.min(at, places.length - 1));
    dot.setAttribute("cx", `${places[current].x}%`);
    dot.setAttribute("cy", `${places[current].y}%`);
    const [day, rating] = values[current];
    const figure = Object.assign(document.createElement("b"), { textContent: rating });
    readout.replaceChildren(figure, ` ${writtenDate(day)}`);
  };
  svg.parentNode.onpointerdown = svg.parentNode.onpointermove = (event) => {
    // Not the SVG's own box, which some browsers stretch to hold the labels.
    const box = svg.querySelector("line").getBoundingClientRect();
    const across = (100 * (event.clientX - box.left)) / box.width;
    const distances = places.map((place) => Math.abs(place.x - across));
    show(distances.indexOf(Math.min(...distances)));
  };
  svg.onpointerleave = (event) => event.pointerType === "touch" || show(Infinity);
  svg.onkeydown = (event) => show(current + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0));
  show(Infinity);
}

function chooseGames(panel) {
  const games = [...panel.querySelectorAll("tbody")];
  const [notice, all] = [panel.querySelector("#against"), panel.querySelector("#all-games")];
  const against = new URLSearchParams(location.search).get("against");
  if (against) {
    const met = games.filter((game) => game.dataset.against.split(" ").includes(against));
    const opponent = met[0]?.querySelector(".c-opponent");
    const page = opponent?.querySelector(`a[href="player-${Number(against)}.html"]`);
    const [words, tonight] = notice.children;
    const name = (page ?? opponent?.firstChild)?.textContent.trim();
    words.textContent = name ? words.dataset.words.replace("{}", () => name) : words.dataset.unmet;
    tonight.href += `&other=${Number(against)}`;
    for (const game of games) game.hidden = !met.includes(game);
  } else {
    for (const game of games.slice(LATEST_GAMES)) game.classList.add("older");
  }
  notice.hidden = !against;
  all.parentNode.hidden = !against && games.length <= LATEST_GAMES;
  all.onclick = () => {
    for (const game of games) Object.assign(game, { hidden: false }).classList.remove("older");
    notice.hidden = all.parentNode.hidden = true;
  };
  panel.querySelector("table").onclick = (event) => {
    if (!event.target.closest("a, .working")) event.target.closest("tbody")?.classList.toggle("open");
  };
}

const charts = [...document.querySelectorAll(".chart")];
for (const chart of charts) showValues(chart.firstElementChild, document.querySelector(".charts output"));
offerRanges(charts, [...document.querySelectorAll(".charts button")]);
document.querySelectorAll("#games").forEach(chooseGames);
