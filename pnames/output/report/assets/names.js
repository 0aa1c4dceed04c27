// The table of names, where they are allowed and blocked.

const rows = content.names.map(
  ([name, forms, sentences, count, inFullNames, type, score, latin, iteration, leftOut, variants]) => ({
    name,
    forms,
    sentences,
    count,
    inFullNames,
    type,
    score,
    latin,
    iteration,
    leftOut,
    variants,
  }),
);

const formsOf = (row) => (row.forms ? Object.keys(row.forms) : [row.name]);

/** By key. A list takes either script, but needs a line for each way of placing the dots. */
function linesOf(row) {
  if (!row.lines) {
    row.lines = new Map();
    for (const text of [row.name, ...formsOf(row)])
      row.lines.set(fold(text), row.lines.get(fold(text)) ?? text);
  }
  return row.lines;
}

const onList = (row, list) => [...linesOf(row).keys()].map((key) => ticks[list].get(key) !== null);
const isOn = (row, list) => onList(row, list).some(Boolean);
const isRowUnsaved = (row) =>
  [...linesOf(row).keys()].some((key) => ticks.allow.isUnsaved(key) || ticks.block.isUnsaved(key));
const isLeftOut = (row) => row.leftOut && !isOn(row, "allow");

/** Puts a name on one list and off the other, or with null, off both. */
function putOn(row, wanted) {
  for (const list of ["allow", "block"]) {
    for (const [key, text] of linesOf(row)) {
      ticks[list].set(key, list === wanted ? (ticks[list].onDisk(key) ?? text) : null);
    }
  }
  return wanted;
}

/** A name that was ticked on an earlier page may be in the text no longer. */
function withTickedNames() {
  const ticked = [ticks.allow, ticks.block].flatMap((list) =>
    list.entries().filter(([key]) => list.ticks.has(key)),
  );
  if (!ticked.length) return rows;
  const shown = new Set(rows.flatMap(formsOf).map(fold));
  for (const [key, name] of ticked) {
    if (!shown.has(key) && !shown.has(fold(name))) {
      rows.push({
        name,
        lines: new Map([[key, name]]),
        sentences: [],
        count: 0,
        score: 0,
        iteration: 0,
        variants: [],
      });
      shown.add(fold(name));
    }
  }
  return rows;
}

function tickBox(row, list) {
  const box = element("input", { type: "checkbox", className: list, ariaLabel: `${say(list)} ${row.name}` });
  box.checked = onList(row, list).every(Boolean);
  box.indeterminate = !box.checked && isOn(row, list);
  box.onchange = () => {
    putOn(row, box.checked ? list : null);
    ticked();
  };
  return element("label", {}, box);
}

function nameCell(row) {
  const forms = Object.entries(row.forms ?? {}).sort(([, a], [, b]) => b - a);
  const note = (className, ...children) => element("div", { className: `hint ${className}` }, ...children);
  return [
    element("b", { lang: "zh" }, row.name),
    isRowUnsaved(row) && element("span", { className: "tag unsaved" }, say("unsaved")),
    forms.length &&
      note(
        "forms",
        ...forms.flatMap(([text, n]) => [element("span", { lang: "zh" }, `${text} ×${number(n)}`), " "]),
      ),
    row.variants.length && note("others", "≈ ", element("span", { lang: "zh" }, row.variants.join("、"))),
    isLeftOut(row) && note("left-out", say("left out", { why: say(row.leftOut) })),
    !row.count && note("unmet", say("only listed")),
  ];
}

const collate = new Intl.Collator("zh").compare; // by pinyin
const byText = (field) => ({ compare: (a, b) => collate(a[field], b[field]), has: (row) => row[field] });
const byNumber = (field) => ({
  compare: (a, b) => b[field] - a[field],
  has: (row) => row.count,
  isFalling: true,
});
const cited = (parts) => element("p", {}, sentence(parts), " ", cite(parts));

const COLUMNS = {
  allow: { cell: (row) => [tickBox(row, "allow")] },
  block: { cell: (row) => [tickBox(row, "block")] },
  name: { ...byText("name"), cell: nameCell },
  type: { ...byText("type"), cell: (row) => [row.type && badge(row.type)] },
  count: {
    ...byNumber("count"),
    cell: ({ count, inFullNames: n }) => [
      count && number(count),
      n && element("div", { className: "hint", title: say("in full names", { n }) }, `+${number(n)}`),
    ],
  },
  score: { ...byNumber("score"), cell: (row) => [row.count && row.score.toFixed(2)] },
  ...(isWorkspace && {
    iteration: { ...byNumber("iteration"), cell: (row) => [row.count && number(row.iteration)] },
  }),
  latin: { ...byText("latin"), cell: (row) => [row.latin] },
  context: { cell: (row) => [someOf(row, row.sentences, isWorkspace ? 3 : 1, cited)] },
};

const sortings = new Map();

/** Rows with nothing in the column stay last, whichever way round it is. */
function sortedRows({ sort, isTurned }) {
  const all = withTickedNames();
  const { compare, has } = COLUMNS[sort] ?? {};
  if (!compare) return all;
  const key = [sort, isTurned, all.length].join();
  if (!sortings.has(key)) {
    const filled = all.filter(has).sort(isTurned ? (a, b) => compare(b, a) : compare);
    sortings.set(key, filled.concat(all.filter((row) => !has(row))));
  }
  return sortings.get(key);
}

function headings(list) {
  const { state } = list;
  const cells = Object.entries(COLUMNS).map(([name, { compare, isFalling }]) => {
    const sort = () => {
      list.change({ sort: name, isTurned: state.sort === name && !state.isTurned });
      byId("columns").replaceWith(headings(list));
      byId("columns").querySelector(`.${name}-column button`).focus({ preventScroll: true });
    };
    const cell = element(
      "th",
      { scope: "col", className: `${name}-column` },
      compare ? button(say(name), sort) : say(name),
    );
    if (state.sort === name) cell.ariaSort = !isFalling === !state.isTurned ? "ascending" : "descending";
    return cell;
  });
  return element("tr", { id: "columns" }, ...cells);
}

const TYPES = ["PER", "LOC", "ORG", "MISC"];
const toggle = (list) => (row) => putOn(row, onList(row, list).every(Boolean) ? null : list);

const namesView = {
  size: 50,
  count: () => rows.filter((row) => row.count).length,
  items: sortedRows,
  keyOf: (row) => row.name,
  textsOf: (row) => [...formsOf(row), row.latin ?? "", ...row.variants],
  filters: {
    ...Object.fromEntries(TYPES.map((type) => [type, (row) => row.type === type])),
    variants: (row) => row.forms || row.variants.length,
    ...(isWorkspace && { "left out": isLeftOut }),
    undecided: (row) => !isOn(row, "allow") && !isOn(row, "block"),
    allow: (row) => isOn(row, "allow"),
    block: (row) => isOn(row, "block"),
    unsaved: isRowUnsaved,
  },
  keys: { a: toggle("allow"), b: toggle("block"), u: (row) => putOn(row, null) },
  keyHelp: [
    ["a", "allow"],
    ["b", "block"],
    ["u", "withdraw"],
  ],
  legend: () => [
    ...["allow", "block"].map((list) => [say(list), say(`${list} means${isWorkspace ? " here" : ""}`)]),
    ...TYPES.map((type) => [badge(type), say(`${type} means`)]),
    [say("count"), say(isWorkspace ? "count means here" : "count means")],
    [say("score"), say("score means")],
  ],
  frame(list) {
    const body = element("tbody", { id: "rows" });
    return [body, element("table", { className: "names" }, element("thead", {}, headings(list)), body)];
  },
  draw: (row) =>
    element(
      "tr",
      {},
      ...Object.entries(COLUMNS).map(([name, { cell }]) =>
        element(name === "name" ? "th" : "td", { className: `${name}-column`, scope: "row" }, ...cell(row)),
      ),
    ),
};
