for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.copy).select();
    // navigator.clipboard is missing on sites served without TLS.
    if (document.execCommand("copy")) button.textContent = button.dataset.copied;
  });
}
