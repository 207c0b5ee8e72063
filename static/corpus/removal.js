// Removing documents asks first, and its button waits for a tick.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("change", (event) => {
  if (event.target.name !== "document") return;
  document.querySelector("[data-needs-ticks]").disabled = !document.querySelector("[name=document]:checked");
});
