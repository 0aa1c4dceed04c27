// A list to review, with a search, filters, a cursor and keys. Only one page of it is ever drawn.

const POSITION = `pnames:position:${decisions.subject}`;

/** Where the user is. A tab's own position comes before that of the tab that was used last. */
const position = history.state ?? storage.get(POSITION) ?? {};

function keepPosition() {
  position.scroll = scrollY;
  storage.set(POSITION, position);
  try {
    history.replaceState(position, "");
  } catch {} // Safari limits how often
}

/** A `<select>` for one of a list's settings. `options` are pairs of a value and its label. */
function setting(list, name, options) {
  const select = element(
    "select",
    { id: name, ariaLabel: say(name) },
    ...options.map(([value, label]) => new Option(label, value)),
  );
  select.value = list.state[name] ?? "";
  if (select.selectedIndex < 0) list.state[name] = select.value = "";
  select.onchange = () => list.change({ [name]: select.value });
  return select;
}

/**
 * `view` has: `size`, the items on a page; `items(state)`; `keyOf`, `textsOf` and `draw` for an item;
 * `filters`, tests by name; `keys`, what each does to an item; `frame(list)`, which gives the element
 * that holds the items and the one that holds that; and perhaps `controls(list)`.
 */
class List {
  constructor(view, state) {
    Object.assign(this, {
      view,
      state,
      status: element("output", {}),
      controls: element("span", { className: "settings" }),
    });
    const search = element("input", { type: "search", id: "search", value: state.search ?? "" });
    search.placeholder = search.ariaLabel = say("search");
    search.oninput = () => this.change({ search: search.value });
    search.onkeydown = ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) search.blur(); // and keys are commands again
    };
    const filters = Object.keys(view.filters).map((name) => [name, say(`filter ${name}`)]);
    const { size } = view;
    const turn = (sign, label, target) =>
      button(sign, () => this.turnTo(target()), { ariaLabel: say(label) });
    this.back = [turn("«", "first page", () => 0), turn("‹", "previous page", () => this.start - size)];
    this.on = [
      turn("›", "next page", () => this.start + size),
      turn("»", "last page", () => this.pageOf(this.items.length - 1)),
    ];
    this.toolbar = element(
      "div",
      { id: "toolbar" },
      search,
      setting(this, "filter", [["", say("filter all")], ...filters]),
      this.controls,
      element("div", { className: "pager" }, this.status, ...this.back, ...this.on),
    );
    [this.holder, this.frame] = view.frame(this);
    this.holder.addEventListener(
      "click",
      ({ target }) => {
        const at = [...this.holder.children].findIndex((child) => child.contains(target));
        if (at >= 0) this.moveTo(this.start + at);
      },
      true,
    );
    this.drawControls();
    this.select();
    // The cursor goes by name, since a new report may have other names before it.
    const found = this.items.findIndex((item) => view.keyOf(item) === state.key);
    this.hasMoved = found !== state.index;
    this.moveTo(found < 0 ? (state.index ?? 0) : found);
  }

  pageOf(index) {
    return index - (index % this.view.size);
  }

  select() {
    const { view, state } = this;
    const query = searchKey((state.search ?? "").trim());
    const matches = (item) => (item.searchKey ??= searchKey(view.textsOf(item).join("\n"))).includes(query);
    const passes = view.filters[state.filter] ?? (() => true);
    this.items = view.items(state).filter((item) => passes(item) && (!query || matches(item)));
    this.start = null;
  }

  change(settings) {
    Object.assign(this.state, settings);
    this.select();
    this.turnTo(0);
  }

  turnTo(index) {
    this.moveTo(index);
    this.holder.firstChild?.scrollIntoView({ block: "nearest" });
  }

  moveTo(index) {
    index = Math.max(0, Math.min(index, this.items.length - 1));
    Object.assign(this.state, { index, key: this.items.length ? this.view.keyOf(this.items[index]) : null });
    if (this.start !== this.pageOf(index)) {
      this.start = this.pageOf(index);
      this.drawItems();
    }
    this.holder.querySelector(":scope > [aria-current]")?.removeAttribute("aria-current");
    this.current?.setAttribute("aria-current", "true");
    keepSoon();
  }

  get current() {
    return this.holder.children[this.state.index - this.start];
  }

  drawItems() {
    const { start, items } = this;
    const end = Math.min(start + this.view.size, items.length);
    this.status.value = end ? say("range", { from: start + 1, to: end, n: items.length }) : say("none");
    for (const turn of this.back) turn.disabled = start === 0;
    for (const turn of this.on) turn.disabled = end === items.length;
    this.holder.replaceChildren(...items.slice(start, end).map((item) => this.view.draw(item, this.state)));
  }

  drawControls() {
    this.controls.replaceChildren(...(this.view.controls?.(this) ?? []));
  }

  /** After a tick. The list keeps its items, so that nothing jumps away from under the user. */
  refresh() {
    const inputs = () => [...this.holder.querySelectorAll("input")];
    const focused = inputs().indexOf(document.activeElement);
    const top = this.current?.getBoundingClientRect().top;
    this.drawItems();
    this.drawControls();
    this.moveTo(this.state.index);
    inputs()[focused]?.focus({ preventScroll: true });
    if (this.current) scrollTo(0, scrollY + this.current.getBoundingClientRect().top - top);
  }

  /** Whether the key was one of ours. One that decides moves on to the next item. */
  press(key) {
    const item = this.items[this.state.index];
    const step = { j: 1, k: -1 }[key];
    if (key === "/") byId("search").focus();
    else if (!item) return false;
    else if (key === "m") for (const more of this.current.querySelectorAll(".more")) more.click();
    else if (step) this.stepBy(step);
    else if (Object.hasOwn(this.view.keys, key)) {
      const isDecided = this.view.keys[key](item);
      ticked();
      this.stepBy(isDecided ? 1 : 0);
    } else return false;
    return true;
  }

  stepBy(step) {
    this.moveTo(this.state.index + step);
    this.reveal();
  }

  /** The top of an item that is taller than the window matters more than its foot. */
  reveal() {
    const isTall = this.current?.offsetHeight > innerHeight / 2;
    this.current?.scrollIntoView({ block: isTall ? "start" : "nearest" });
  }
}

let keeping;
function keepSoon() {
  clearTimeout(keeping);
  keeping = setTimeout(keepPosition, 200);
}
