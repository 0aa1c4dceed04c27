// The user's ticks, laid over the decisions in the files that the report was given.
//
// Each tick is stored by itself, under its name and the text's path. So one tab cannot overwrite
// another's ticks, and a new report on the same text finds them.

const ticksPrefix = (subject) => `pnames:ticks:${subject}:`;

/** Whether a stored tick was made or changed since its file was last saved. */
const isPending = (tick) => !tick.savedAt || tick.value !== tick.saved;

// Saved files list ticks in the order in which they were made, so no two have one time.
let lastTime = 0;
const nextTime = () => (lastTime = Math.max(Date.now(), lastTime + 1));

/** Those for one file. A value is a string, or null for no decision. */
class Ticks {
  constructor(file, given, modified) {
    this.prefix = `${ticksPrefix(decisions.subject)}${file}:`;
    this.given = new Map(given);
    this.modified = modified;
    this.load();
  }

  load() {
    this.ticks = new Map(storage.entries(this.prefix).sort(([, a], [, b]) => a.time - b.time));
    this.version = {}; // what is derived from the ticks is cached under this
  }

  /** A file that is newer than the saving has the tick, or else the user's later thoughts. */
  isSavedSince(tick) {
    return tick?.savedAt > this.modified;
  }

  get(key) {
    const tick = this.ticks.get(key);
    return tick && (isPending(tick) || this.isSavedSince(tick)) ? tick.value : this.inGivenFile(key);
  }

  inGivenFile(key) {
    return this.given.get(key) ?? null;
  }

  /** In the last saved file or, if that is older, in the given one. */
  onDisk(key) {
    const tick = this.ticks.get(key);
    return this.isSavedSince(tick) ? tick.saved : this.inGivenFile(key);
  }

  isUnsaved(key) {
    return this.get(key) !== this.onDisk(key);
  }

  unsaved() {
    return [...this.ticks.keys()].filter((key) => this.isUnsaved(key));
  }

  entries() {
    const keys = new Set([...this.given.keys(), ...this.ticks.keys()]);
    return [...keys].map((key) => [key, this.get(key)]).filter(([, value]) => value !== null);
  }

  set(key, value) {
    if (value === this.get(key)) return;
    const old = this.ticks.get(key);
    if (this.isSavedSince(old)) this.store(key, { ...old, value });
    else this.store(key, value === this.inGivenFile(key) ? null : { value, time: nextTime() });
  }

  markSaved() {
    const savedAt = Math.max(Date.now(), this.modified + 1); // whatever the two clocks say
    for (const [key, tick] of this.ticks) {
      if (isPending(tick)) this.store(key, { ...tick, saved: tick.value, savedAt });
    }
  }

  store(key, tick) {
    if (tick) this.ticks.set(key, tick);
    else this.ticks.delete(key);
    storage.set(this.prefix + key, tick);
    this.version = {};
  }
}

// A list's keys are folded names. glossary.js says what the glossary's are.
const ticks = {
  allow: new Ticks("allow", Object.entries(decisions.allow.names), decisions.allow.modified),
  block: new Ticks("block", Object.entries(decisions.block.names), decisions.block.modified),
};

/** The unsaved ticks of a page that stood at this address, if it was about another file. */
function ticksLeftBehind() {
  const address = `pnames:page:${location.pathname}`;
  const earlier = storage.get(address);
  const forget = () => storage.set(address, { subject: decisions.subject, title: content.title });
  const isOther = earlier && earlier.subject !== decisions.subject;
  const left = isOther ? storage.entries(ticksPrefix(earlier.subject)).filter(([, t]) => isPending(t)) : [];
  if (!left.length) return forget();
  const adopt = () => {
    for (const [key, { value, time }] of left)
      storage.set(ticksPrefix(decisions.subject) + key, { value, time });
    forget();
  };
  return { title: earlier.title, adopt, forget };
}
