"use strict";
// What every script uses. The user's text enters the page only as text nodes.

const byId = (id) => document.getElementById(id);
const { content, decisions, folding, formula, messages } = JSON.parse(byId("data").textContent);
const isWorkspace = content.history.length > 0;
const number = new Intl.NumberFormat("en").format;

/** Children that are false, null or empty are left out. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const button = (label, onclick, properties) => element("button", { onclick, ...properties }, label);
const hint = (...children) => element("span", { className: "hint" }, ...children);

/** Simplified characters and one kind of dot, as pnames folds them. */
function fold(text) {
  let folded = "";
  for (const character of text) folded += folding[character] ?? character;
  return folded;
}

/** What a search compares: 約翰‧藍儂 is found by 约翰蓝侬, and Dvořák by dvorak. */
const searchKey = (text) =>
  fold(text)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}· -]/gu, "");

const badge = (type) => element("span", { className: `type ${type}` }, say(`type ${type}`, {}, type));

function sentence([before, name, after]) {
  return element("span", { className: "sentence", lang: "zh" }, before, element("mark", {}, name), after);
}

const sectionOf = (parts) => parts[3];

function cite([, , , section, { paragraph, line, column, ...rest }]) {
  const pieces = [
    content.sections[section],
    paragraph === 0 ? say("heading") : paragraph && say("at paragraph", { n: paragraph }),
    ...Object.entries(rest).map(([key, n]) => say(`at ${key}`, { n: String(n) }, String(n))),
    line && say(column ? "at column" : "at line", { n: String(line), column: String(column) }),
  ];
  const parts = pieces.filter(Boolean).flatMap((piece) => [" · ", element("bdi", {}, piece)]);
  return element("cite", {}, ...parts.slice(1));
}

// How many of a list's items the user has asked for, so that they stay when it is drawn again.
const unfolded = new WeakMap();

/** The first few items, and a button that draws more. `owner` is the object that has them. */
function someOf(owner, items, few, draw) {
  const shown = Math.max(few, unfolded.get(owner) ?? 0);
  const holder = element("div", {}, ...items.slice(0, shown).map(draw));
  const more = () => {
    unfolded.set(owner, shown + 200);
    holder.replaceWith(someOf(owner, items, few, draw));
  };
  if (items.length > shown) {
    holder.append(button(say("more", { n: items.length - shown }), more, { className: "more link" }));
  }
  return holder;
}

/** The browser's storage, as JSON. Where it is refused or full, values last until the page closes. */
const storage = {
  fallback: new Map(),
  isBroken: false,
  get(key) {
    try {
      return this.fallback.has(key) ? this.fallback.get(key) : JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      this.fallback.delete(key);
    } catch {
      this.isBroken = true;
      this.fallback.set(key, value);
    }
  },
  /** The keys that start with `prefix`, without it, and their values. */
  entries(prefix) {
    const keys = new Set(this.fallback.keys());
    try {
      for (const key of Object.keys(localStorage)) keys.add(key);
    } catch {}
    const own = [...keys].filter((key) => key.startsWith(prefix));
    return own.map((key) => [key.slice(prefix.length), this.get(key)]).filter(([, value]) => value);
  },
};
