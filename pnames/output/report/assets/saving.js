// The three files that the decisions are saved as. What the ticks do not touch stays as it was given.

const isDelimited = /\.[ct]sv$/.test(decisions.glossary.name);

/** An apostrophe keeps a spreadsheet from reading a formula. */
const guarded = (text) => (isDelimited && new RegExp(`^${formula}`).test(text) ? `'${text}` : text);

/** A cell that said `before`, saying `after`. A spelling keeps the note in brackets that follows it. */
function rewritten(cell, before, after) {
  const separator = cell.match(/[、|｜]/)?.[0] ?? "|";
  const noted = (text) => {
    const notes = cell
      .split(text)
      .slice(1)
      .map((rest) => rest.match(/^\s*[（(][^（()）]*[)）]/)?.[0]);
    return text + (notes.find(Boolean) ?? "");
  };
  if (!before.length && !after.length) return cell;
  if (before.length && before.every((text) => after.includes(text))) {
    return [cell, ...after.filter((text) => !before.includes(text))].join(separator);
  }
  return guarded(after.map(noted).join(separator));
}

/** Writes a cell, and gives the table that column if it needs it. */
function put({ table, entries, titles }, row, column, change) {
  const text = change(row[table.columns[column]] ?? "");
  if (!(column in table.columns)) {
    if (!text) return;
    const width = table.rows.reduce(
      (most, cells, n) => Math.max(most, entries[n] && cells ? cells.length : 0),
      0,
    );
    table.columns[column] = Math.max(width, table.header.length);
    table.header = padded(table.header, table.columns[column]).concat(titles[column]);
  }
  row.push(...padded(row, table.columns[column] + 1).slice(row.length));
  row[table.columns[column]] = text;
}

const padded = (cells, width) =>
  Array.from({ length: Math.max(width, cells.length) }, (_, at) => cells[at] ?? "");

/** A row that says nothing else goes. Another becomes a comment, unless its first cell is the user's. */
function withdrawn(row, { columns }) {
  const { name, variants, different, type, count, first } = columns;
  const decided = [name, variants, different];
  const hasNote = (cell, at) =>
    decided.includes(at) ? /[（(]/.test(cell) : cell.trim() && ![type, count, first].includes(at);
  if (!row.some(hasNote)) return null;
  if (Object.values(columns).includes(0)) return [`# ${row[0]}`, ...row.slice(1)];
  return row.map((cell, at) => (decided.includes(at) ? "" : cell));
}

/** By spelling, for the rows that are new. */
function originals() {
  const found = new Map(rows.map(({ name, latin }) => [name, latin]));
  for (const card of content.groups.filter(({ latin }) => latin)) {
    for (const { listed } of card.forms.slice(1))
      if (approvedFor(listed) === approvedOn(card)) found.set(listed, card.latin);
    found.set(card.forms[0].listed, card.latin);
  }
  return found;
}

/** The user's tables with the ticks worked in. New names follow the rows of the first. */
function glossaryTables() {
  const saved = structuredClone(decisions.glossary.tables);
  // What a name's rows already say; the rest is added to its first row.
  const missing = new Map();
  for (const [name, { variants, different }] of glossary()) {
    missing.set(name, { variants: new Set(variants), different: new Set(different) });
  }
  for (const entry of givenEntries) {
    const lacking = missing.get(approvedFor(entry.name));
    for (const column in lacking) for (const text of entry[column]) lacking[column].delete(text);
  }
  function update(within, row, entry, name) {
    put(within, row, "name", (cell) => rewritten(cell, entry.name ? [entry.name] : [], [name]));
    for (const column of ["variants", "different"]) {
      const kept = entry[column].filter((text) => glossary().get(name)[column].has(text));
      put(within, row, column, (cell) =>
        rewritten(cell, entry[column], [...kept, ...(missing.get(name)?.[column] ?? [])]),
      );
    }
    missing.delete(name);
  }

  for (const within of saved) {
    const { table, entries } = within;
    entries.forEach((entry, n) => {
      if (!entry) return;
      const name = approvedFor(entry.name);
      if (name === null) table.rows[n] = withdrawn(table.rows[n], table);
      else update(within, table.rows[n], entry, name);
    });
  }
  const first = saved.find(({ table }) => "name" in table.columns);
  const latin = originals();
  for (const name of missing.keys()) {
    const row = padded([], first.table.header.length);
    update(first, row, { variants: [], different: [] }, name);
    put(first, row, "latin", () => guarded(latin.get(name) ?? ""));
    first.table.rows.push(row);
  }
  return saved.map(({ table }) => table);
}

function delimitedFile([{ above, header, rows }], separator) {
  const quoted = (cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const isData = (row) => row.length && !row[0].trimStart().startsWith("#");
  const full = rows.filter(Boolean).map((row) => (isData(row) ? padded(row, header.length) : row));
  const lines = [...above, header, ...full].map((row) => `${row.map(quoted).join(separator)}\r\n`);
  return ["\ufeff", ...lines]; // by which Excel knows UTF-8
}

function markdownFile(tables) {
  return tables.flatMap(({ above, header, rows }) => {
    const escaped = (cell) => cell.replaceAll("|", "\\|").replaceAll("\n", "<br>");
    const line = (row) => `| ${padded(row, header.length).map(escaped).join(" | ")} |`;
    const table = header.length ? [header, header.map(() => "---"), ...rows.filter(Boolean)] : [];
    return [...above.map(([prose]) => prose), ...table.map(line)].map((text) => `${text}\n`);
  });
}

function glossaryFile() {
  const { name, workbook } = decisions.glossary;
  if (workbook) return workbookFile(glossaryTables());
  if (isDelimited) return delimitedFile(glossaryTables(), name.endsWith(".tsv") ? "\t" : ",");
  return markdownFile(glossaryTables());
}

/** The given lines that still hold, comments among them, and then the other names. */
function listFile(list) {
  const names = new Map(ticks[list].entries());
  const kept = decisions[list].lines.filter(([, keys]) => keys.every((key) => names.has(key)));
  for (const key of kept.flatMap(([, keys]) => keys)) names.delete(key);
  const added = [...names.values()].map((name) => (/[,;\t，；#]/.test(name) ? `"${name}"` : name));
  return [...kept.map(([line]) => line), ...added].map((line) => `${line}\n`);
}

const fileName = (file) => (file === "glossary" ? decisions.glossary.name : `${file}.txt`);

function save(file) {
  ticks[file].load(); // another tab may have ticked a moment ago
  const parts = file === "glossary" ? glossaryFile() : listFile(file);
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  element("a", { href, download: fileName(file) }).click();
  ticks[file].markSaved();
}

/** The names whose decisions are in no file yet. */
function unsavedCount(file) {
  const keys = ticks[file].unsaved();
  if (file !== "glossary") return keys.length;
  const nameOf = (text) => approvedFor(text) ?? ticks.glossary.onDisk(text) ?? text;
  return new Set(keys.map((key) => nameOf(key.split("|")[0]))).size;
}
