// Moves settings into and out of the form. Each field is named by its key, as in camera.mains_hz.

import { byId } from "../shared/dom.js";

export const form = byId("settings");
const fields = [...form.elements].filter(({ name }) => name);
/** What each field held when it was last filled in. */
const filled = new Map();

const contentOf = (field) => (field.type === "checkbox" ? field.checked : field.value.trim());
const isChanged = (field) => contentOf(field) !== filled.get(field);

export const hasChanges = () => fields.some(isChanged);
export const labelOf = (key) => form.elements[key].labels[0].textContent;

export function fillIn(settings) {
  for (const field of fields) {
    const [heading, key] = field.name.split(".");
    const value = settings[heading][key];
    const text = Array.isArray(value) ? value.join(", ") : String(value);
    // The file can hold a value that the list does not offer.
    if (field.options && ![...field.options].some((option) => option.value === text)) {
      field.add(new Option(text, text));
    }
    if (field.type === "checkbox") field.checked = value;
    else field.value = text;
    filled.set(field, contentOf(field));
  }
}

/** The station reads a number from text, and says so if it is not one. */
function valueOf(field) {
  const content = contentOf(field);
  if (field.name === "web.names") return content.split(/[\s,]+/).filter(Boolean);
  if (field.name === "camera.height_cm") return content.replace(",", ".");
  return field.options && content === "false" ? false : content;
}

export function changes() {
  const settings = {};
  for (const field of fields.filter(isChanged)) {
    const [heading, key] = field.name.split(".");
    settings[heading] = { ...settings[heading], [key]: valueOf(field) };
  }
  return settings;
}

/** Names the settings in a message by their labels, in place of their keys. */
export const withLabels = (message) =>
  fields.reduce((text, { name }) => text.replace(`${name}:`, `${labelOf(name)}:`), message);

function setMistake(field, words) {
  field.setAttribute("aria-invalid", Boolean(words));
  byId(`${field.name}-mistake`).textContent = words;
}

export const clearMistake = (field) => setMistake(field, "");

/** Shows each line of a message at the field that it names. Returns the lines that name none. */
export function showMistakes(message) {
  const lines = message.split("\n");
  const isAbout = ({ name }, line) => line.startsWith(`${name}: `);
  for (const field of fields) {
    const own = lines.filter((line) => isAbout(field, line));
    setMistake(field, own.map((line) => line.slice(field.name.length + 2)).join(" "));
  }
  form.querySelector('[aria-invalid="true"]')?.scrollIntoView({ block: "center" });
  return lines.filter((line) => !fields.some((field) => isAbout(field, line))).join("\n");
}
