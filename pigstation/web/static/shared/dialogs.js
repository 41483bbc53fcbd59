// Opens dialogs, and shows problems where the player is looking.

let stack = [];
let problemShownIn = null;

/** The dialog in front, which is the one that was opened last, or undefined. */
export function topDialog() {
  const open = [...document.querySelectorAll("dialog[open]")];
  stack = [...new Set([...stack.filter((dialog) => open.includes(dialog)), ...open])];
  return stack.at(-1);
}

export function openDialog(dialog) {
  dialog.querySelector(".problem").textContent = "";
  dialog.querySelector(".close").onclick = () => dialog.close();
  if (!dialog.open) dialog.showModal();
  topDialog();
}

/** The buttons that name this dialog in `data-opens`. */
export const openersOf = (dialog) => document.querySelectorAll(`[data-opens="${dialog.id}"]`);

/** Shows a problem in the dialog in front, or else in `place`. An empty message clears it. */
export function showProblem(message, place) {
  if (problemShownIn) problemShownIn.textContent = "";
  problemShownIn = message ? (topDialog()?.querySelector(".problem") ?? place) : null;
  if (!problemShownIn) return;
  problemShownIn.textContent = message;
  problemShownIn.scrollIntoView({ block: "nearest" });
}

export const confirmAfter = (warning, question) => confirm(`${warning}\n\n${question}`);
