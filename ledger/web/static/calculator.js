// The calculator's form: for any two ratings, or for two members where it has their figures.
const calculator = document.getElementById("calculator");
const rules = JSON.parse(calculator.dataset.rules);
const boxes = calculator.elements;
const members = new Map();

const written = (number, options) => number.toLocaleString(document.documentElement.lang, options);
const typed = (box) => (box?.value ? Math.round(box.valueAsNumber * 100) : null);

if (calculator.dataset.members) {
  const asked = new URLSearchParams(location.search);
  for (const [id, name, live, used, k, recorded, unrounded] of JSON.parse(calculator.dataset.members)) {
    members.set(String(id), { live, used, k, recorded, unrounded });
    for (const box of [boxes.own, boxes.other]) {
      box.add(new Option(`${name} (${shownRating(live)})`, id, false, asked.get(box.id) === String(id)));
    }
  }
}

function players() {
  if (!calculator.dataset.members) {
    const own = stranger(rules, typed(boxes.own), typed(boxes.k));
    boxes.k.placeholder = written(establishedK(rules, own.live) / 100);
    return [own, stranger(rules, typed(boxes.other))];
  }
  const [own, other] = [boxes.own.value, boxes.other.value];
  history.replaceState(null, "", `?own=${own}&other=${other}`);
  document.getElementById("met").href = `player-${own}.html?against=${other}#games`;
  return [members.get(own), members.get(other)];
}

function show(name, rules, own, other, score, colour) {
  const { expected, delta, rating } = forecast(rules, own, other, score, colour);
  const hundredths = { minimumFractionDigits: 2, signDisplay: "exceptZero" };
  boxes[name].value = written(delta / 100, hundredths);
  boxes[name].className = delta > 0 ? "up" : delta < 0 ? "down" : "level";
  const isRemoved = members.size && rules.base === "fide" && rating < rules.floor;
  boxes[`${name}-rating`].value = isRemoved ? calculator.dataset.unrated : rating;
  return expected;
}

calculator.oninput = () => {
  const isTwice = members.size && boxes.own.value && boxes.own.value === boxes.other.value;
  boxes.other.setCustomValidity(isTwice ? calculator.dataset.twice : "");
  const fault = calculator.querySelector(":is(input, select):invalid");
  document.getElementById("fault").textContent = fault?.value ? fault.dataset.limits ?? fault.validationMessage : "";
  document.getElementById("answer").hidden = Boolean(fault);
  for (const output of calculator.querySelectorAll("output")) output.value = "";
  if (fault) return;
  const [own, other] = players();
  const colour = Number(boxes.colour?.value ?? 0);
  const scores = { win: 1, draw: 0.5, loss: 0 };
  if (boxes.scored?.value && boxes.conceded.value) {
    scores.share = shareOfPoints(typed(boxes.scored), typed(boxes.conceded));
  }
  document.getElementById("by-share")?.toggleAttribute("hidden", !("share" in scores));
  for (const [name, score] of Object.entries(scores)) {
    const expected = show(name, rules, own, other, score, colour);
    boxes.expected.value = written(expected, { style: "percent", minimumFractionDigits: 1 });
    if (members.size) show(`their-${name}`, rules, other, own, 1 - score, -colour);
  }
};
calculator.onsubmit = (event) => event.preventDefault();
// After Back, the browser has only now put back what was typed.
addEventListener("pageshow", calculator.oninput);
calculator.oninput();
