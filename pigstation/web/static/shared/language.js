// Messages in the table's language, from the same catalogue as the station's own.

export const { code, messages, forms } = JSON.parse(
  document.getElementById("translations").textContent,
);

const tag = code.replace("_", "-");
/** The device's own variety of the table's language, such as de-CH, writes the numbers and dates. */
export const locale = navigator.languages.find((each) => each.split("-")[0] === tag) ?? tag;

const numbers = new Intl.NumberFormat(locale);
const lists = new Intl.ListFormat(locale === "en" ? "en-GB" : locale);

function written(value) {
  if (!Array.isArray(value)) return typeof value === "number" ? numbers.format(value) : value;
  const items = [...value];
  const parts = lists.formatToParts(value.map(() => "item"));
  return parts.flatMap((part) => (part.type === "element" ? written(items.shift()) : part.value));
}

export const listed = (items) => written(items).join("");

function fill(template, values) {
  const pieces = template.split(/\{(\w+)\}/);
  return pieces.flatMap((piece, at) => (at % 2 ? written(values[piece]) : piece));
}

const formsOf = (key) => (Object.hasOwn(messages, key) ? messages[key] : null);

/** For a sentence with elements in it. Returns its pieces. An array is written as a list. */
export const withElements = (message, values) => fill(formsOf(message)?.[0] ?? message, values);

export const gettext = (message, values = {}) => withElements(message, values).join("");

/** For a word whose translation depends on where it stands. */
export const pgettext = (context, message) => formsOf(`${context}\x04${message}`)?.[0] ?? message;

/** Either form may have `{count}` in it. */
export function ngettext(singular, plural, count, values = {}) {
  const translated = formsOf(singular)?.[forms[count < 200 ? count : 100 + (count % 100)]];
  return fill(translated ?? (count === 1 ? singular : plural), { count, ...values }).join("");
}
