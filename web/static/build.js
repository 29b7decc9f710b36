/** What the build wrote into the page: its version, and each asset's address and size. */
export const build = JSON.parse(document.getElementById("boot-build").textContent);
