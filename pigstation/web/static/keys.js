// A key presses the button that names it in aria-keyshortcuts.

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  buttons.find((each) => each.getAttribute("aria-keyshortcuts") === event.key.toUpperCase() && each.offsetParent)?.click();
});
