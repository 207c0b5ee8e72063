// The box in which a comment on a term is typed. While it is open, no key labels anything.

const box = document.getElementById("comment-dialog");
const field = document.getElementById("comment-text");

export function askForComment(card, send) {
  box.querySelector("[data-comment-term]").textContent = card.querySelector("h2").textContent;
  // A draft outlasts Escape, until a comment on another term is begun.
  if (field.dataset.term !== card.dataset.term) field.value = "";
  field.dataset.term = card.dataset.term;
  field.form.onsubmit = () => {
    const comment = field.value.replaceAll("\0", "").trim();
    field.value = "";
    if (!comment) return;
    send(card, { comment });
    const note = card.querySelector("[data-own-comment]");
    note.querySelector("q").textContent = comment;
    note.hidden = false;
  };
  box.showModal();
}

field.addEventListener("keydown", (event) => {
  // The key that opened the box may still be held down.
  if (event.repeat && !field.value) event.preventDefault();
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  field.form.requestSubmit();
});
