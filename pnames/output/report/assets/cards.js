// The cards: a name's spellings, each with its standing and its places. Findings and glossary share them.

/** The forms that would be mended: all but the approved or suggested one, and the other names. */
function toMend(card, name = approvedOn(card)) {
  const stays = (form) =>
    name === null ? form === card.forms[0] : ["approved", "different"].includes(standingOf(form, name));
  return card.forms.filter((form) => !stays(form));
}

const isCardUnsaved = (card) => keysOn(card).some((key) => ticks.glossary.isUnsaved(key));

function places(form, isMended, chapter) {
  const only = isMended && chapter;
  const found = only
    ? form.sentences.filter((parts) => sectionOf(parts) === chapterNumbers.get(chapter))
    : form.sentences;
  const place = (parts) => element("p", { className: "place" }, cite(parts), sentence(parts));
  const isCut = isMended && !isWorkspace && form.count > form.sentences.length;
  return element(
    "div",
    { className: "places" },
    someOf(form, found, isMended ? 4 : 1, place),
    isCut && element("p", { className: "hint" }, say("cut", { shown: form.sentences.length, n: form.count })),
  );
}

let radioGroups = 0;

function verdict(card, form, name) {
  if (form.listed === null) return element("div", { className: "verdict" });
  const [standing, group] = [standingOf(form, name), `verdict-${radioGroups++}`];
  const choose = (chosen) => () => {
    decide(card, form, chosen);
    ticked();
  };
  const hasRival = standing !== "approved" && listable(card).length > 1;
  const radio = (value) =>
    element(
      "label",
      {},
      element("input", {
        type: "radio",
        name: group,
        value,
        checked: standing === value,
        onchange: choose(value),
        disabled: value !== "approved" && !hasRival,
      }),
      say(value),
    );
  const canWithdraw = standing && (standing !== "approved" || glossary().has(name));
  return element(
    "div",
    { className: "verdict", role: "radiogroup", ariaLabel: form.text },
    ...["approved", "variant", "different"].map(radio),
    button(say("withdraw"), choose(null), { className: "link withdraw", disabled: !canWithdraw }),
  );
}

function cardState(card, name) {
  if (isCardUnsaved(card)) return "unsaved";
  if (isOpen(card, name)) return "open";
  return keysOn(card).every((key) => ticks.glossary.get(key) === ticks.glossary.inGivenFile(key))
    ? "given"
    : "saved";
}

function drawCard(card, { chapter }) {
  const name = approvedOn(card);
  const mended = toMend(card, name);
  const target =
    card.forms.find((form) => form.listed === name && name !== null)?.text ?? name ?? card.forms[0].text;
  const notes = [
    card.latin,
    card.reasons.map((reason) => say(`reason ${reason}`, {}, reason)).join(say("comma")),
  ];
  if (card.full_names.length) notes.push(say("part of", { names: card.full_names.join("、") }));
  const state = cardState(card, name);
  const heading = element(
    "div",
    { className: "heading" },
    element("h3", { lang: "zh" }, card.forms.map((form) => form.text).join(" / ")),
    hint(notes.filter(Boolean).join(" · ")),
    element("span", { className: `tag ${state}` }, say(state)),
  );
  const lines = card.forms.map((form, n) => {
    const isMended = mended.includes(form);
    const remarks = [
      isMended ? `→ ${target}` : name === null && say("suggested"),
      form.is_unsure && !standingOf(form, name) && say("unsure"),
      form.in_full_names && say("in full names", { n: form.in_full_names }),
    ];
    return element(
      "div",
      { className: isMended ? "form mend" : "form" },
      element(
        "div",
        { className: "spelling" },
        element("kbd", { hidden: n > 8 }, `${n + 1}`),
        element("b", { lang: "zh" }, form.text),
        (form.count || !form.sentences.length) && hint(` ×${number(form.count)}`),
        element("div", { className: "hint remarks" }, remarks.filter(Boolean).join(" · ")),
      ),
      places(form, isMended, chapter),
      verdict(card, form, name),
    );
  });
  return element("article", { className: "panel" }, heading, ...lines);
}

function approve(card, form) {
  if (form?.listed == null) return false;
  decide(card, form, "approved");
  return true;
}

const leadOf = (card) =>
  listable(card).find(({ listed }) => listed === approvedOn(card)) ?? listable(card)[0];

const cardKeys = {
  a: (card) => approve(card, leadOf(card)),
  ...Object.fromEntries([..."123456789"].map((key, n) => [key, (card) => approve(card, card.forms[n])])),
  d(card) {
    const lead = leadOf(card);
    const others = listable(card).filter((form) => form !== lead);
    const hasOtherKeys = others.some((form) => form.key !== lead.key);
    for (const form of others)
      decide(card, form, hasOtherKeys && form.key === lead.key ? "variant" : "different");
    return others.length > 0;
  },
  u(card) {
    const name = approvedOn(card);
    for (const form of listable(card)) if (standingOf(form, name) === "different") decide(card, form, null);
    withdrawName(name);
  },
};

// A chapter goes by its title and, if that recurs, by which one it is. Its number may change.
const chapterNumbers = new Map();
const chapterKeys = content.sections.map((title, section) => {
  let key = title;
  for (let n = 2; chapterNumbers.has(key); n++) key = `${title} [${n}]`;
  chapterNumbers.set(key, section);
  return key;
});

const sectionsToMend = (card) => toMend(card).flatMap((form) => form.sentences.map(sectionOf));

function chapterSetting(list) {
  if (isWorkspace || content.sections.length < 2) return [];
  const sizes = content.sections.map(() => 0);
  for (const card of content.groups) for (const section of sectionsToMend(card)) sizes[section]++;
  const options = chapterKeys
    .map((key, section) => [key, say("chapter size", { title: key, n: sizes[section] })])
    .filter(([key], section) => sizes[section] || key === list.state.chapter);
  return [setting(list, "chapter", [["", say("all chapters")], ...options])];
}

const cardsView = {
  size: 20,
  keyOf: (card) => card.forms.map((form) => form.key).sort()[0],
  textsOf: (card) => [card.latin ?? "", ...card.forms.map((form) => form.text)],
  keys: cardKeys,
  keyHelp: [
    ["a", "key agree"],
    ["1–9", "key approve"],
    ["d", "key different"],
    ["u", "withdraw"],
  ],
  legend: () =>
    ["approved", "variant", "different"].map((standing) => [say(standing), say(`${standing} means`)]),
  frame() {
    const holder = element("div", { id: "cards" });
    return [holder, holder];
  },
  draw: drawCard,
};

const variantsView = {
  ...cardsView,
  count: () => content.groups.length,
  items: ({ chapter }) =>
    content.groups.filter((card) => !chapter || sectionsToMend(card).includes(chapterNumbers.get(chapter))),
  filters: { undecided: (card) => isOpen(card), decided: (card) => !isOpen(card), unsaved: isCardUnsaved },
  controls: chapterSetting,
};

/** A card for each approved name, and for each that was withdrawn but not yet saved so. */
function glossaryCards() {
  const known = new Map(
    [...content.terms, ...content.groups.flatMap(listable)].map((form) => [form.listed, form]),
  );
  const counted = new Map(rows.flatMap((row) => formsOf(row).map((text) => [text, row])));
  function formOf(text) {
    const { forms, count = 0, inFullNames = 0, sentences = [] } = counted.get(text) ?? {};
    const own = sentences.filter(([, name]) => name === text);
    return (
      known.get(text) ?? {
        text,
        listed: text,
        key: searchKey(text),
        count: forms?.[text] ?? count + inFullNames,
        sentences: own,
      }
    );
  }
  const spellings = new Map(
    [...glossary()].map(([name, { variants, different }]) => [
      name,
      new Set([name, ...variants, ...different]),
    ]),
  );
  for (const key of ticks.glossary.unsaved().filter((key) => ticks.glossary.get(key) === null)) {
    const [text, other = text] = key.split("|");
    const name =
      approvedFor(text) ?? approvedFor(ticks.glossary.onDisk(text)) ?? ticks.glossary.onDisk(text) ?? text;
    spellings.set(name, (spellings.get(name) ?? new Set([name])).add(other));
  }
  const latin = new Map([
    ...originals(),
    ...givenEntries.filter((entry) => entry.latin).map((entry) => [approvedFor(entry.name), entry.latin]),
  ]);
  return [...spellings].map(([name, texts]) => ({
    forms: [...texts].map(formOf),
    reasons: [],
    latin: latin.get(name),
    full_names: [],
  }));
}

const glossaryView = {
  ...cardsView,
  count: () => glossary().size,
  items: glossaryCards,
  filters: {
    variants: (card) => glossary().get(approvedOn(card))?.variants.size,
    different: (card) => glossary().get(approvedOn(card))?.different.size,
    unsaved: isCardUnsaved,
  },
};
