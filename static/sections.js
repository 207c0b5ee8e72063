// On a phone the sections scroll sideways, and the current one may start out of sight.
const current = document.querySelector(".sections [aria-current]");
if (current) current.parentElement.scrollLeft = current.offsetLeft - innerWidth / 3;
