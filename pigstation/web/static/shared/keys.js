// A key presses the button that names it in aria-keyshortcuts.

/** On a keyboard with other letters, such as a Cyrillic one, a key goes by where it is. */
function nameOf({ key, code }) {
  if (key === " ") return "SPACE";
  if (/^([a-z0-9]|\w\w+)$/i.test(key)) return key.toUpperCase();
  const isOtherLetter = /^[\p{L}\p{M}]+$/u.test(key);
  return (isOtherLetter ? /^(?:Key|Digit)(.)$/ : /^Digit(.)$/).exec(code)?.[1];
}

/** Inside an element marked `data-keys-always`, a key works even while that element is closed. */
function isOffered(button) {
  if (!button.closest("[data-keys-always]")) return Boolean(button.offsetParent);
  return getComputedStyle(button).display !== "none";
}

/** The space bar still presses a control that someone has reached with Tab. */
let isTabbing = false;
document.addEventListener("pointerdown", () => (isTabbing = false));

document.addEventListener("keydown", (event) => {
  isTabbing ||= event.key === "Tab";
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open]")) return;
  const name = nameOf(event);
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const keysOf = (button) => button.getAttribute("aria-keyshortcuts").toUpperCase().split(" ");
  const button = buttons.find((each) => keysOf(each).includes(name) && isOffered(each));
  if (button && name === "SPACE") {
    if (isTabbing && event.target.matches("button, a, input")) return;
    event.preventDefault();
    event.target.blur();
  }
  button?.click();
});
