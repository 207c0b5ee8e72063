// Keyboard shortcuts. A key clicks the visible control whose data-key lists it, as in data-key="s arrowright".

const TYPING = "textarea, select, input:not([type=radio], [type=checkbox])";

// WCAG asks that single-key shortcuts can be turned off, because dictation software sets them off.
export const keysAreOn = () => localStorage.getItem("keys") !== "off";
export const turnKeys = (on) => localStorage.setItem("keys", on ? "on" : "off");

// The second half of a double click would land on a term that nobody has read.
export const isSecondClick = (event) => event.pointerType === "mouse" && event.detail > 1;

// Digits and non-Latin letters go by the key's place: ζ is Z, and the number pad needs no Num Lock.
function nameOf(event) {
  const key = event.key.toLowerCase();
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  const letter = /^Key(\w)$/.exec(event.code)?.[1].toLowerCase();
  return digit ?? (/^[a-z]$/.test(key) ? key : (letter ?? key));
}

function controlFor(name) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const controls = scope.querySelectorAll(`[data-key~="${CSS.escape(name)}"]`);
  return [...controls].find((control) => !control.closest("[hidden]"));
}

export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    if (!event.key || event.target.matches(TYPING) || event.altKey) return;
    // Enter, held on a button, would click it again and again.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const name = nameOf(event);
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand ? name !== "z" || event.shiftKey : name.length === 1 && !keysAreOn()) return;
    const control = controlFor(name);
    if (!control) return;
    event.preventDefault();
    if (!event.repeat || "repeats" in control.dataset) control.click();
  });
}
