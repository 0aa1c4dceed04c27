// The glossary as the ticks leave it, and what a choice on a card does to it.
//
// A tick's key is a spelling, and its value the approved name that it stands for. Or the key is
// "name|other", with a value if the two are different names. No spelling holds a bar.

const pairKey = (name, other) => `${name}|${other}`;
const givenEntries = decisions.glossary.tables.flatMap(({ entries }) => entries.filter(Boolean));

ticks.glossary = new Ticks(
  "glossary",
  givenEntries.flatMap(({ name, variants, different }) => [
    ...[name, ...variants].map((text) => [text, name]),
    ...different.map((text) => [pairKey(name, text), text]),
  ]),
  decisions.glossary.modified,
);

/** The approved name that a spelling stands for. A name's variants follow it to a new spelling. */
function approvedFor(text) {
  for (const seen = new Set(); text !== null && !seen.has(text); text = ticks.glossary.get(text)) {
    if (ticks.glossary.get(text) === text) return text;
    seen.add(text);
  }
  return null;
}

const derived = new WeakMap();

/** By approved name: its `variants`, the `different` names, and the keys of all its ticks. */
function glossary() {
  if (derived.has(ticks.glossary.version)) return derived.get(ticks.glossary.version);
  const entries = new Map();
  for (const [key] of ticks.glossary.entries()) {
    const [text, other] = key.split("|");
    const name = approvedFor(text);
    if (name === null) continue;
    if (!entries.has(name)) entries.set(name, { variants: new Set(), different: new Set(), keys: [] });
    const entry = entries.get(name);
    entry.keys.push(key);
    if (other === undefined && text !== name) entry.variants.add(text);
    if (other !== undefined && approvedFor(other) !== name) entry.different.add(other);
  }
  derived.set(ticks.glossary.version, entries);
  return entries;
}

/** Approving 安娜·卡列尼娜 approves 卡列尼娜, which has no row of its own. */
const isApprovedPart = (text) =>
  [...glossary().keys()].some(
    (name) =>
      name.includes(text) &&
      fold(name)
        .split(/[·\s-]/)
        .includes(fold(text)),
  );

const listable = (card) => card.forms.filter((form) => form.listed !== null);

/** Of a card's approved names, the one that most of its forms were judged against. */
function approvedOn(card) {
  const texts = listable(card).map((form) => form.listed);
  const weight = (name) => {
    const { variants, different } = glossary().get(name);
    return texts.filter((text) => variants.has(text) || different.has(text)).length;
  };
  const names = texts.map(approvedFor).filter((name) => name !== null);
  if (names.length) return names.sort((a, b) => weight(b) - weight(a))[0];
  return card.reasons.includes("glossary") && isApprovedPart(texts[0]) ? texts[0] : null;
}

/** "approved", "variant", "different", or null while it is undecided. */
function standingOf({ listed }, name) {
  if (name === null || listed === null) return null;
  if (listed === name) return "approved";
  if (approvedFor(listed) === name) return "variant";
  return approvedFor(listed) !== null || glossary().get(name)?.different.has(listed) ? "different" : null;
}

const isOpen = (card, name = approvedOn(card)) => listable(card).some((form) => !standingOf(form, name));

/** The keys of the ticks among a card's spellings. */
function keysOn(card) {
  const texts = listable(card).map((form) => form.listed);
  return [...texts, ...texts.flatMap((name) => texts.map((other) => pairKey(name, other)))];
}

/** Takes back all that is said of a name: its approval, its variants and what differs from it. */
function withdrawName(name) {
  for (const key of glossary().get(name)?.keys ?? []) ticks.glossary.set(key, null);
}

/** Gives a form its standing, or with null withdraws it, and writes the card's ticks afresh. */
function decide(card, form, standing) {
  const forms = listable(card);
  const old = approvedOn(card);
  if (form.listed === old && standing === null) return withdrawName(old);
  const standings = new Map(forms.map((each) => [each, standingOf(each, old)]));
  const rival = forms.find((each) => each.key !== form.key) ?? forms.find((each) => each !== form);
  const name = standing === "approved" ? form.listed : (old ?? rival.listed);
  const key = forms.find((each) => each.listed === name)?.key;

  for (const each of forms) {
    if (standing === "approved") {
      const isTwin = each.key === key && standings.get(form) === "different";
      if (standings.get(each) !== "different" || isTwin) standings.set(each, "variant");
    } else if (each === form || (each.key === form.key && each.key !== key)) {
      standings.set(each, standing);
    }
  }
  record(
    forms.filter((each) => each.listed !== name),
    standings,
    name,
    old,
  );
}

/** Two forms that are both other names must differ from each other too, or they are a new finding. */
function record(others, standings, name, old) {
  const set = (key, value) => ticks.glossary.set(key, value);
  const texts = new Set([name, ...others.map((form) => form.listed)]);
  const keysOf = (text) => glossary().get(text)?.keys ?? [];
  const isOnCard = (key) => key.split("|").every((text) => texts.has(text));
  const apart = others.filter((form) => standings.get(form) === "different");
  // An other name keeps its own row, if that says more than this card does.
  const own = apart.filter(
    ({ listed }) => ticks.glossary.inGivenFile(listed) === listed || !keysOf(listed).every(isOnCard),
  );
  const elsewhere = apart.filter(({ listed }) => ![null, listed, name, old].includes(approvedFor(listed)));
  const stale = [...texts].flatMap(keysOf).filter((key) => key.includes("|") && isOnCard(key));

  for (const key of stale) set(key, null);
  set(name, name);
  if (old !== null && !texts.has(old)) set(old, name);
  for (const form of others.filter((form) => !elsewhere.includes(form))) {
    const standing = standings.get(form);
    set(form.listed, standing === "variant" ? name : own.includes(form) ? form.listed : null);
  }
  apart.forEach((form, at) => {
    set(pairKey(name, form.listed), form.listed);
    if (apart.slice(0, at).some((earlier) => earlier.key === form.key)) return;
    for (const { listed } of apart.slice(at + 1).filter((later) => later.key !== form.key)) {
      if (!elsewhere.includes(form)) set(form.listed, form.listed);
      set(pairKey(form.listed, listed), listed);
    }
  });
}
