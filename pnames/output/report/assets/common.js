"use strict";
// What every section uses. The user's text enters the page only as text nodes.

const byId = (id) => document.getElementById(id);
const { content, folding, formula, key: storageKey } = JSON.parse(byId("data").textContent);
const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Simplified characters and one kind of dot, as pnames folds them. */
function fold(text) {
  let folded = "";
  for (const character of text) folded += folding[character] ?? character;
  return folded;
}

/** What a search compares: 約翰‧藍儂 is found by 约翰蓝侬, and Dvořák by dvorak. */
const searchKey = (text) => fold(text).normalize("NFKD").toLowerCase().replace(/[\p{M}· -]/gu, "");

const badge = (type) => element("span", { className: `type ${type}` }, type);

function sentence([before, name, after]) {
  return element("span", { className: "sentence", lang: "zh" }, before, element("mark", {}, name), after);
}

const cite = ([, , , section, at]) => element("cite", { lang: "zh" }, `${section} ${at}`.trim());

/** The first few items, and a button that draws the rest. */
function someOf(items, shown, draw) {
  const holder = element("div", {}, ...items.slice(0, shown).map(draw));
  if (items.length > shown) {
    const more = element("button", { className: "more" }, `${number(items.length - shown)} more`);
    more.onclick = () => holder.replaceChildren(...items.map(draw));
    holder.append(more);
  }
  return holder;
}

/** Draws one page of a list at a time, so the page costs the same however long the list is. */
function pager(bar, holder, size, draw) {
  let items = [];
  let start = 0;
  const status = element("output", {});
  const turn = (sign, ariaLabel, target) =>
    element("button", { ariaLabel, onclick: () => show(target()) }, sign);
  const back = [turn("«", "First page", () => 0), turn("‹", "Previous page", () => start - size)];
  const on = [
    turn("›", "Next page", () => start + size),
    turn("»", "Last page", () => Math.floor((items.length - 1) / size) * size),
  ];
  bar.append(status, ...back, ...on);

  function show(from) {
    start = from;
    const end = Math.min(start + size, items.length);
    status.value = end ? `${number(start + 1)}–${number(end)} of ${number(items.length)}` : "None found";
    for (const button of back) button.disabled = start === 0;
    for (const button of on) button.disabled = end === items.length;
    holder.replaceChildren(...items.slice(start, end).map(draw));
  }
  return (all) => {
    items = all;
    show(0);
  };
}
