// The page's own words. messages.json has each in these languages, in this order.

const LANGUAGES = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文" };

/** The first of the browser's languages that the page speaks. zh-TW and zh-HK are traditional. */
function browserLanguage() {
  const tag = navigator.languages.find((tag) => /^(en|zh|yue)\b/i.test(tag)) ?? "en";
  if (/^en/i.test(tag)) return "en";
  return new Intl.Locale(tag).maximize().script === "Hant" ? "zh-Hant" : "zh-Hans";
}

let language = storage.get("pnames:language");
if (!Object.hasOwn(LANGUAGES, language)) language = browserLanguage();

/** A message with its `{values}` filled in. "(s)" is the English plural after `n`. */
function say(key, values = {}, otherwise = key) {
  if (!Object.hasOwn(messages, key)) return otherwise;
  return messages[key][Object.keys(LANGUAGES).indexOf(language)]
    .replaceAll("(s)", values.n === 1 ? "" : "s")
    .replace(/\{(\w+)\}/g, (_, name) =>
      typeof values[name] === "number" ? number(values[name]) : values[name],
    );
}
