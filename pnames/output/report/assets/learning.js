// What a run learned: its growth, characters and cue words.

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Whole numbers from 0 to `most` or just past it, in up to five steps of 1, 2 or 5 times 10ⁿ. */
function axis(most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 5)));
  const step = power * [1, 2, 5, 10].find((factor) => 5 * factor * power >= most);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, n) => n * step);
}

function plot(field) {
  const [left, right, top, bottom] = [52, 350, 10, 130];
  const { history } = content;
  const across = axis(history.at(-1).iteration);
  const up = axis(history.reduce((most, row) => Math.max(most, row[field]), 0));
  const x = (iteration) => left + ((right - left) * iteration) / across.at(-1);
  const y = (value) => bottom - ((bottom - top) * value) / up.at(-1);
  const dot = (row) =>
    shape(
      "circle",
      { cx: x(row.iteration), cy: y(row[field]), r: history.length > 40 ? 1 : 3 },
      shape("title", {}, say("point", { iteration: row.iteration, n: row[field] })),
    );
  const drawing = shape(
    "svg",
    { viewBox: "0 0 365 165", role: "img", "aria-label": say(field) },
    ...up.flatMap((value) => [
      shape("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      shape("text", { x: left - 7, y: y(value) + 4, "text-anchor": "end" }, number(value)),
    ]),
    ...across.map((n) => shape("text", { x: x(n), y: bottom + 16, "text-anchor": "middle" }, number(n))),
    shape("text", { x: (left + right) / 2, y: bottom + 31, "text-anchor": "middle" }, say("iteration")),
    shape("polyline", { points: history.map((row) => `${x(row.iteration)},${y(row[field])}`).join(" ") }),
    ...history.map(dot),
  );
  const caption = element(
    "figcaption",
    {},
    `${say(field)} `,
    element("b", {}, number(history.at(-1)[field])),
  );
  return element("figure", { className: "panel" }, caption, drawing);
}

function chips(items, textOf) {
  const chip = (item) => {
    const title = say("learned", { score: item.score.toPrecision(3), iteration: item.iteration });
    return element("li", { title, className: item.character && !item.iteration ? "seed" : "" }, textOf(item));
  };
  return element("ul", { className: "chips", lang: "zh" }, ...items.map(chip));
}

function cueTable() {
  const cues = content.cue_words.filter((cue) => cue.word);
  const cell = (type, side) =>
    element(
      "td",
      {},
      chips(
        cues.filter((cue) => cue.type === type && cue.side === side),
        (cue) => cue.word,
      ),
    );
  const row = (type) =>
    element("tr", {}, element("td", {}, badge(type)), cell(type, "left"), cell(type, "right"));
  return element(
    "table",
    {},
    element(
      "thead",
      {},
      element("tr", {}, ...["type", "left", "right"].map((title) => element("th", {}, say(title)))),
    ),
    element("tbody", {}, ...[...new Set(cues.map((cue) => cue.type))].map(row)),
  );
}

function learning() {
  const { iteration, stop } = content.history.at(-1);
  const section = (id, title, about, body) =>
    element(
      "section",
      { id },
      element("h2", {}, say(title)),
      element("p", { className: "hint" }, about),
      body,
    );
  const plots = element("div", { className: "plots" }, ...["names", "characters", "cue_words"].map(plot));
  return [
    section(
      "growth",
      "growth",
      say(stop ? "stopped" : "not stopped", { n: iteration, why: say(stop) }),
      plots,
    ),
    section(
      "characters",
      "characters",
      say("about characters"),
      chips(content.characters, (item) => item.character),
    ),
    section("cues", "cue_words", say("about cue words"), cueTable()),
  ];
}
