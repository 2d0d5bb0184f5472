// Tells a browser that is too old what it lacks. It must run in any, so it is a plain script in the language of 2009.

(function () {
  var IS_STANDALONE = document.documentElement.hasAttribute("data-standalone");
  // A module whose one function gives back a vector.
  var SIMD_MODULE = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
  ];

  /** @param {string} condition */
  function hasStyle(condition) {
    return "CSS" in window && CSS.supports(condition);
  }

  var hasWebAssembly = "WebAssembly" in window;
  /** @type {Record<string, boolean>} */
  var lacks = {
    "JavaScript of 2023": !("toReversed" in Array.prototype),
    dialogs: !("HTMLDialogElement" in window),
    "the :has selector of CSS": !hasStyle("selector(:has(a))"),
    "the dvh unit of CSS": !hasStyle("height: 1dvh"),
    // The build takes the nesting out.
    "nesting in CSS": !IS_STANDALONE && !hasStyle("selector(&)"),
    Workers: IS_STANDALONE && !("Worker" in window),
    DecompressionStream: IS_STANDALONE && !("DecompressionStream" in window),
    WebAssembly: IS_STANDALONE && !hasWebAssembly,
    "WebAssembly SIMD": IS_STANDALONE && hasWebAssembly && !WebAssembly.validate(new Uint8Array(SIMD_MODULE)),
  };
  var missing = Object.keys(lacks).filter(function (name) {
    return lacks[name];
  });
  var sign = document.getElementById("starting");
  if (missing.length === 0 || !sign) return;
  sign.className = "unsupported";
  sign.textContent =
    "gliderlab cannot run in this browser, which lacks or has turned off: " +
    missing.join(", ") +
    ". Chrome, Edge, Firefox and Safari have had all that it needs since 2024.";
})();
