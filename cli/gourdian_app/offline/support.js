/**
 * Tells a browser that cannot run Gourdian so. It is a classic script in older syntax, since such a browser may
 * not even parse the modules.
 */
{
  // A module whose one function has a local of the vector type.
  const vectors = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];
  const needs = {
    WebAssembly: "WebAssembly" in window && WebAssembly.validate(new Uint8Array(vectors)),
    workers: "Worker" in window,
    storage: "indexedDB" in window,
    decompression: "DecompressionStream" in window,
  };
  const lacking = Object.entries(needs)
    .filter((need) => !need[1])
    .map((need) => need[0]);
  const isFile = location.protocol === "file:";
  if (isFile || lacking.length > 0) {
    const message = document.createElement("p");
    message.id = "unsupported";
    message.className = "panel";
    message.setAttribute("role", "alert");
    message.textContent = isFile
      ? "Gourdian cannot run from a file. Put its folder on a web host, and open it from there."
      : `This browser cannot run Gourdian. It is too old, or has these turned off: ${lacking.join(", ")}. ` +
        "Open this page in a recent Chrome, Firefox or Safari.";
    for (const part of document.querySelectorAll("body > *")) part.setAttribute("hidden", "");
    document.body.appendChild(message);
  }
}
