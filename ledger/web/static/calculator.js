// One game under the club's rules. A static site has no server to ask.
const calculator = document.getElementById("calculator");
const rules = JSON.parse(calculator.dataset.rules);

function establishedK(rating) {
  const shown = Math.round(rating);
  const within = (from, under) => shown >= (from ?? 0) && shown < (under ?? Infinity);
  const step = rules.k.find(
    (each) =>
      each.games_under === null && each.age_up_to === null &&
      within(each.rating_from, each.rating_under) && within(each.peak_from, each.peak_under),
  ) ?? rules.k.at(-1);
  if (step.slides_to === null) return step.k;
  const share = Math.max(0, (rating - step.rating_from) / (step.rating_under - step.rating_from));
  return Math.round((step.k + (step.slides_to - step.k) * share) * 100 + 1e-8) / 100;
}

function expectedScore(own, lead) {
  const cap = rules.base === "fide" && own >= 2650 ? Infinity : (rules.cap ?? Infinity);
  let gap = Math.min(Math.abs(lead), cap);
  let score = 1 / (1 + 10 ** (-gap / 400));
  if (rules.scores) {
    gap = Math.min(rules.expected === "fide-table" ? Math.round(gap) : gap, rules.scores.length - 1);
    const [low, high] = [rules.scores[Math.floor(gap)], rules.scores[Math.ceil(gap)]];
    score = low + (high - low) * (gap % 1);
  }
  return lead < 0 ? 1 - score : score;
}

function rounded(change) {
  // Where only a period's total is rounded, each game is kept to the hundredth.
  const isFinal = rules.round_each === "game";
  const [unit, way] = isFinal ? [rules.round_to, rules.rounding] : [0.01, "half-away"];
  const nudge = (way === "toward-zero" ? 0 : 0.5) + 1e-10;
  const sign = way === "half-up" ? 1 : Math.sign(change);
  return sign * Math.floor((sign * change) / unit + nudge) * unit;
}

calculator.oninput = () => {
  const boxes = calculator.elements;
  for (const output of calculator.querySelectorAll("output")) output.value = "–";
  if (!calculator.checkValidity()) return;
  const own = boxes.own.valueAsNumber;
  const advantage = rules.white_advantage * (boxes.colour?.value ?? 0);
  const expected = expectedScore(own, own - boxes.other.valueAsNumber + advantage);
  boxes.k.placeholder = establishedK(own);
  const k = Number(boxes.k.value || boxes.k.placeholder);
  const floor = rules.base === "fide" ? null : rules.floor;
  boxes.expected.value = expected.toFixed(4);
  for (const [name, score] of [["win", 1], ["draw", 0.5], ["loss", 0]]) {
    let change = rounded(k * (score - expected));
    if (floor !== null) change = Math.max(change, Math.min(0, floor - own));
    boxes[name].value = (change > 0 ? "+" : "") + change.toFixed(2);
    boxes[name].className = change > 0 ? "up" : change < 0 ? "down" : "level";
  }
};
calculator.onsubmit = (event) => event.preventDefault();
calculator.oninput();
