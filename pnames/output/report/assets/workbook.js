// Changes cells in the user's XLSX and leaves every other part as it was, with its styles and formulas.

const parsed = (bytes) => new DOMParser().parseFromString(new TextDecoder().decode(bytes), "application/xml");
const tagged = (node, name) => [...node.getElementsByTagNameNS("*", name)];

function sheetPath(members, title) {
  const sheet = tagged(parsed(members.get("xl/workbook.xml")), "sheet").find(
    (s) => s.getAttribute("name") === title,
  );
  const id = [...sheet.attributes].find((attribute) => attribute.localName === "id").value;
  const links = tagged(parsed(members.get("xl/_rels/workbook.xml.rels")), "Relationship");
  const target = links.find((link) => link.getAttribute("Id") === id).getAttribute("Target");
  return target.startsWith("/") ? target.slice(1) : `xl/${target}`;
}

const columnLetters = (n) =>
  n ? columnLetters(Math.floor((n - 1) / 26)) + String.fromCharCode(65 + ((n - 1) % 26)) : "";
const columnNumber = (cell) =>
  [...cell.replace(/\d/g, "")].reduce((n, letter) => 26 * n + letter.charCodeAt(0) - 64, 0);

/** The row or cell at a position, counted from 1, made if need be. One with no `r` follows the last. */
function childAt(parent, name, position, positionOf, reference) {
  let at = 0;
  let next = null;
  for (const child of tagged(parent, name)) {
    at = child.hasAttribute("r") ? positionOf(child.getAttribute("r")) : at + 1;
    if (at === position) return child;
    if (at > position && (next = child)) break;
  }
  const made = parent.ownerDocument.createElementNS(parent.namespaceURI, name);
  made.setAttribute("r", reference);
  return parent.insertBefore(made, next);
}

/** An inline string is never a formula. */
function writeCell(row, rowNumber, column, text) {
  const cell = childAt(row, "c", column, columnNumber, columnLetters(column) + rowNumber);
  const add = (parent, name) => parent.appendChild(row.ownerDocument.createElementNS(row.namespaceURI, name));
  cell.replaceChildren();
  cell.removeAttribute("t");
  if (!text) return;
  cell.setAttribute("t", "inlineStr");
  add(add(cell, "is"), "t").append(text);
}

/** `tables` are the glossary's after the ticks. A row that is null is emptied. */
function workbookFile(tables) {
  const decoded = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const members = new Map(
    Object.entries(decisions.glossary.workbook).map(([path, text]) => [path, decoded(text)]),
  );
  tables.forEach((table, n) => {
    if (!("name" in table.columns)) return;
    const given = decisions.glossary.tables[n].table;
    const before = [given.header, ...given.rows];
    const path = sheetPath(members, table.sheet);
    const sheet = parsed(members.get(path));
    [table.header, ...table.rows].forEach((cells, at) => {
      const after = cells ?? before[at].map(() => "");
      const changed = [...after.keys()].filter((column) => after[column] !== (before[at]?.[column] ?? ""));
      if (!changed.length) return;
      const rowNumber = table.above.length + at + 1;
      const row = childAt(tagged(sheet, "sheetData")[0], "row", rowNumber, Number, rowNumber);
      row.removeAttribute("spans");
      for (const column of changed) writeCell(row, rowNumber, column + 1, after[column]);
    });
    for (const extent of tagged(sheet, "dimension")) extent.remove(); // optional, and now out of date
    members.set(path, new TextEncoder().encode(new XMLSerializer().serializeToString(sheet)));
  });
  return zipped(members);
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, n) => {
  for (let bit = 0; bit < 8; bit++) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
  return n;
});
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
const short = (n) => [n & 255, (n >>> 8) & 255];
const long = (n) => [...short(n), ...short(n >>> 16)];

/** The parts of a zip file that stores its members as they are, with UTF-8 names, dated 1980. */
function zipped(members) {
  const [body, index] = [[], []];
  let offset = 0;
  for (const [path, bytes] of members) {
    const name = [...new TextEncoder().encode(path)];
    const shared = [
      [20, 0x800, 0, 0, 0x21].map(short), // version, flags, method, time, date
      [crc32(bytes), bytes.length, bytes.length].map(long),
      [name.length, 0].map(short), // and no extra field
    ];
    const head = Uint8Array.from([long(0x04034b50), shared, name].flat(3));
    const unused = Array(10).fill(0); // comment, disk, attributes
    index.push(...[long(0x02014b50), short(20), shared, unused, long(offset), name].flat(3));
    body.push(head, bytes);
    offset += head.length + bytes.length;
  }
  const end = [
    long(0x06054b50),
    [0, 0, members.size, members.size].map(short),
    long(index.length),
    long(offset),
    short(0),
  ];
  return [...body, Uint8Array.from([...index, ...end.flat(2)])];
}
