// The page: its heading, one view at a time, and what keeps it up to date.

const VIEWS = isWorkspace
  ? { names: namesView, variants: variantsView, glossary: glossaryView, learning: null }
  : { variants: variantsView, names: namesView, glossary: glossaryView };
if (!Object.hasOwn(VIEWS, position.view)) position.view = Object.keys(VIEWS)[0];
position.lists ??= {};

let list = null;
let leftBehind = ticksLeftBehind();

const hasUnsaved = () => Object.keys(ticks).some(unsavedCount);

function drawHeader() {
  const title = say("title", { title: content.title });
  document.title = hasUnsaved() ? `● ${title}` : title;
  byId("title").replaceChildren(title);
  for (const [name, view] of Object.entries(VIEWS)) {
    const tab = byId(`tab-${name}`);
    tab.replaceChildren(say(`view ${name}`));
    tab.ariaCurrent = name === position.view ? "page" : null;
    if (view) tab.dataset.size = number(view.count());
  }
  for (const file of Object.keys(ticks)) {
    const [saver, n] = [byId(`save-${file}`), unsavedCount(file)];
    saver.replaceChildren(say(`save ${file}`));
    saver.title = `${fileName(file)}${n ? ` · ${say("unsaved names", { n })}` : ""}`;
    saver.classList.toggle("unsaved", n > 0);
    if (n) saver.dataset.size = number(n);
    else delete saver.dataset.size;
    // A list that was emptied here still has to replace the old one.
    saver.disabled = !ticks[file].given.size && !ticks[file].ticks.size;
  }
  drawNotices();
}

function drawNotices() {
  const notice = (id, ...children) => element("p", { id, className: "warning" }, ...children);
  const settle = (action) => () => {
    action();
    leftBehind = null;
    reload();
  };
  const notices = [
    content.faults.length && notice("faults", [say("faults"), ...content.faults].join("\n")),
    storage.isBroken && notice("no-storage", say("no storage")),
    leftBehind &&
      notice(
        "left-behind",
        say("left behind", { title: leftBehind.title }),
        " ",
        button(say("adopt"), settle(leftBehind.adopt)),
        " ",
        button(say("leave"), settle(leftBehind.forget)),
      ),
  ];
  byId("notices").replaceChildren(...notices.filter(Boolean));
}

function help(view) {
  const terms = view
    .legend()
    .map(([term, meaning]) => element("div", {}, element("dt", {}, term), element("dd", {}, meaning)));
  const keys = [
    ["j", "key next"],
    ["k", "key previous"],
    ...view.keyHelp,
    ["m", "key more"],
    ["/", "key search"],
  ];
  const next = say(`next for ${view === namesView ? "lists" : "glossary"}${isWorkspace ? " here" : ""}`, {
    file: fileName("glossary"),
  });
  const unbroken = (piece, n) => (n % 2 ? element("span", { className: "flag" }, piece) : piece);
  const details = element(
    "details",
    { id: "help", open: !position.isHelpClosed },
    element("summary", {}, say(`about ${position.view}`)),
    element("dl", {}, ...terms),
    element("p", {}, ...next.split(/(--\w+)/).map(unbroken)),
    element(
      "p",
      { className: "keys" },
      ...keys.map(([key, label]) => element("span", {}, element("kbd", {}, key), say(label))),
    ),
  );
  details.ontoggle = () => (position.isHelpClosed = !details.open);
  return details;
}

// Each thing that stays in view stands below those above it, however they wrap.
const heights = new ResizeObserver(measure);
function measure() {
  const isSticky = (node) => node && getComputedStyle(node).position === "sticky";
  for (const id of ["header", "toolbar"]) {
    document.documentElement.style.setProperty(
      `--${id}`,
      `${isSticky(byId(id)) ? byId(id).offsetHeight : 0}px`,
    );
  }
}

function drawPage() {
  const view = VIEWS[position.view];
  document.documentElement.lang = byId("language").value = language;
  byId("language").ariaLabel = say("language");
  list = view && new List(view, (position.lists[position.view] ??= {}));
  byId("view").replaceChildren(...(view ? [help(view), list.toolbar, list.frame] : learning()));
  drawHeader();
  heights.disconnect();
  for (const node of [byId("header"), list?.toolbar].filter(Boolean)) heights.observe(node);
  measure();
}

function ticked() {
  list?.refresh();
  drawHeader();
}

function reload() {
  for (const file of Object.values(ticks)) file.load();
  ticked();
}

for (const name of Object.keys(VIEWS)) {
  const open = () => {
    position.view = name;
    drawPage();
    scrollTo(0, 0);
    if (list?.state.index) list.reveal();
    keepSoon();
  };
  byId("tabs").append(button("", open, { id: `tab-${name}` }));
}
for (const file of Object.keys(ticks)) {
  byId(`save-${file}`).onclick = () => {
    save(file);
    ticked();
  };
}
for (const [tag, label] of Object.entries(LANGUAGES)) byId("language").add(new Option(label, tag));
byId("language").onchange = () => {
  storage.set("pnames:language", (language = byId("language").value));
  drawPage();
};

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("[type=search]")) return;
  // Under an input method, only the key's place is known.
  const key = event.key === "Process" ? event.code.replace(/^(Key|Digit)/, "") : event.key;
  if (list?.press(key.toLowerCase())) event.preventDefault();
});
let reloading;
addEventListener("storage", ({ key }) => {
  if (key !== null && !key.startsWith(ticksPrefix(decisions.subject))) return;
  clearTimeout(reloading); // one choice is several ticks
  reloading = setTimeout(reload, 30);
});
addEventListener("scroll", keepSoon);
addEventListener("pagehide", keepPosition);
addEventListener("beforeunload", (event) => {
  keepPosition();
  if (storage.isBroken && hasUnsaved()) event.preventDefault();
});

history.scrollRestoration = "manual";
const { scroll = 0 } = position;
drawPage();
if (scroll && list?.hasMoved) list.reveal();
else scrollTo(0, scroll);
