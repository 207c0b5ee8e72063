const form = document.querySelector("#upload");
const chooser = document.querySelector("#file");
const failure = document.querySelector("#failed");

// Otherwise choosing a file of the same name again, after mending it, would fire no event.
chooser.addEventListener("click", () => {
  chooser.value = "";
  document.querySelector("#preview").replaceChildren();
});

form.addEventListener("htmx:configRequest", (event) => {
  failure.hidden = true;
  event.detail.parameters.saved_at = chooser.files[0].lastModified;
});

for (const name of ["htmx:sendError", "htmx:responseError"]) {
  form.addEventListener(name, () => {
    failure.hidden = false;
  });
}
