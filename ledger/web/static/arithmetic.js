// One game under the club's rules, as a static site has no server to ask.
// As in the ledger, ratings, changes and K are whole hundredths of a point.
const shownRating = (rating) => Math.floor((rating + 50) / 100);

function establishedK(rules, rating) {
  const shown = shownRating(rating);
  const within = (from, under) => shown >= (from ?? 0) && shown < (under ?? Infinity);
  const step = rules.k.find(
    (each) =>
      each.games_under === null && each.age_up_to === null &&
      within(each.rating_from, each.rating_under) && within(each.peak_from, each.peak_under),
  );
  const share = Math.max(0, (rating / 100 - step.rating_from) / (step.rating_under - step.rating_from));
  const k = step.slides_to === null ? step.k : step.k + (step.slides_to - step.k) * share;
  return Math.floor(k * 100 + 0.5 + 1e-10);
}

// Somebody known by a rating alone, at the start of a period.
function stranger(rules, rating, k) {
  const used = rules.base === "fide" ? shownRating(rating) * 100 : rating;
  return { live: rating, used, k: k ?? establishedK(rules, rating), recorded: 0, unrounded: 0 };
}

function expectedScore(rules, own, lead) {
  const cap = own >= (rules.uncapped_from ?? Infinity) ? Infinity : (rules.cap ?? Infinity);
  let gap = Math.min(Math.abs(lead) / 100, cap);
  let score = 1 / (1 + 10 ** (-gap / 400));
  if (rules.scores) {
    gap = Math.min(rules.expected === "fide-table" ? Math.round(gap) : gap, rules.scores.length - 1);
    const [low, high] = [rules.scores[Math.floor(gap)], rules.scores[Math.ceil(gap)]];
    score = low + (high - low) * (gap % 1);
  }
  return lead < 0 ? 1 - score : score;
}

function rounded(change, unit = 1, way = "half-away") {
  const nudge = (way === "toward-zero" ? 0 : 0.5) + 1e-10;
  const sign = way === "half-up" ? 1 : Math.sign(change);
  return sign * Math.floor((sign * change) / unit + nudge) * unit;
}

const shareOfPoints = (own, other) => (own + other ? own / (own + other) : 0.5);

// `colour` is 1 for White, -1 for Black and 0 for neither. `rating` is whole, once the period ends.
function forecast(rules, own, other, score, colour) {
  const lead = own.used - other.used + Math.round(rules.white_advantage * 100) * colour;
  const expected = expectedScore(rules, own.used, lead);
  const raw = own.k * (score - expected);
  const byRule = (change) => rounded(change, Math.round(rules.round_to * 100), rules.rounding);
  const isFinal = rules.round_each === "game";
  let delta = isFinal ? byRule(raw) : rounded(raw);
  const total = isFinal ? delta : byRule(Number((own.unrounded + raw).toFixed(6)));
  let after = own.live - own.recorded + total;
  if (rules.floor !== null && rules.base !== "fide") {
    after = Math.max(after, Math.min(own.used, rules.floor * 100));
  }
  if (rules.update === "game") delta = after - own.live;
  return { expected, delta, rating: shownRating(after) };
}
