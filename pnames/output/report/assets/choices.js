// The user's ticks, and the three files that they are saved as.

// By folded name: [the name, "allow" or "block"].
let verdicts = new Map(
  ["allow", "block"].flatMap((list) => content.decisions[list].map((name) => [fold(name), [name, list]])),
);
// By the number of a ticked group: its approved spelling, and those that are other names.
let tickedGroups = new Map();

// A browser may refuse storage to a local file. The ticks then last until the page is closed.
try {
  const kept = JSON.parse(localStorage.getItem(`pnames-${storageKey}`));
  if (kept) [verdicts, tickedGroups] = kept.map((entries) => new Map(entries));
} catch {}

function choose(choices, key, value) {
  if (value) choices.set(key, value);
  else choices.delete(key);
  try {
    localStorage.setItem(`pnames-${storageKey}`, JSON.stringify([[...verdicts], [...tickedGroups]]));
  } catch {}
  labelSaveButtons();
}

const listed = (list) => [...verdicts.values()].filter(([, its]) => its === list).map(([name]) => name);

/** The earlier glossary with the ticked groups worked in. A tick wins where the two disagree. */
function glossary() {
  let entries = content.decisions.glossary;
  for (const [group, { approved, different }] of tickedGroups) {
    const { forms, latin } = content.groups[group];
    const spellings = forms.map((form) => form.text);
    const same = spellings.filter((text) => !different.includes(text));
    const replaced = entries.filter((entry) => same.includes(entry.name));
    const joined = (column, own, without) =>
      [...new Set([...replaced.flatMap((entry) => entry[column]), ...own])].filter(
        (text) => !without.includes(text),
      );
    entries = entries
      .filter((entry) => !replaced.includes(entry))
      .map((entry) => ({ ...entry, variants: entry.variants.filter((text) => !same.includes(text)) }));
    entries.push({
      name: approved,
      variants: joined("variants", same, [approved, ...different]),
      different: joined("different", different, same),
      latin: replaced.find((entry) => entry.latin)?.latin ?? latin,
    });
  }
  return entries;
}

/** An apostrophe keeps a spreadsheet from reading a formula. */
function cell(text) {
  const safe = new RegExp(`^${formula}`).test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function glossaryFile() {
  const rows = glossary().map((e) => [e.name, e.variants.join("|"), e.different.join("|"), e.latin ?? ""]);
  const lines = [["name", "variants", "different", "latin"], ...rows].map((row) => row.map(cell).join(","));
  return `\ufeff${lines.join("\r\n")}\r\n`;
}

const listFile = (list) =>
  listed(list)
    .map((name) => (/[,;\t，；#]/.test(name) ? `"${name}"\n` : `${name}\n`))
    .join("");

function save(download, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download }).click();
}

function labelSaveButtons() {
  const sizes = { allow: listed("allow").length, block: listed("block").length, glossary: glossary().length };
  for (const [file, size] of Object.entries(sizes)) {
    byId(`save-${file}`).dataset.size = number(size);
    // A list that was emptied here still has to replace the old one.
    byId(`save-${file}`).disabled = !size && !content.decisions[file].length;
  }
}

function showSaving() {
  byId("save-allow").onclick = () => save("allow.txt", listFile("allow"));
  byId("save-block").onclick = () => save("block.txt", listFile("block"));
  byId("save-glossary").onclick = () => save("glossary.csv", glossaryFile());
  labelSaveButtons();
}
