// `npm run build`: compiles the lab to WebAssembly, and writes dist/.
//
// The whole page is one file, with its styles, scripts and module inside. So it needs nothing of a server, and can
// save a copy of itself. The site is that file, and a service worker for when the network is away.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const WORK = "target/wasm";
/** The oldest that have all that web/browser-check.js asks for. */
const BROWSERS = ["chrome110", "firefox121", "safari16.4"];

/**
 * @param {string} line A command with no spaces within its words.
 * @param {Record<string, string>} [variables]
 */
function run(line, variables) {
  const [program, ...args] = line.split(" ");
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env: { ...process.env, ...variables } });
  if (status === 0) return;
  console.error(error ? `The build needs ${program}, which comes with Rust: https://rustup.rs` : `Failed: ${line}`);
  process.exit(1);
}

function compileModule() {
  const libraries = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" }).stdout;
  if (!libraries || !existsSync(libraries.trim())) run(`rustup target add ${TARGET}`);
  const options = `--locked --package gliderlab-wasm --target-dir ${WORK}`;
  // The inner loops ask for their inlining. Less of that, and of unrolling, makes the download smaller.
  const smaller = ["-inline-threshold=30", "-unroll-runtime=false", "-force-vector-interleave=1"];
  const RUSTFLAGS = ["target-feature=+simd128", ...smaller.map((flag) => `llvm-args=${flag}`)]
    .map((flag) => `-C${flag}`)
    .join(" ");
  // host.js adds functions to the module's table.
  const linking = "-C link-arg=--export-table -C link-arg=--growable-table";
  run(`cargo rustc ${options} --profile wasm --target ${TARGET} -- ${linking}`, { RUSTFLAGS });
  const bind = `--example bind ${WORK}/${TARGET}/wasm/gliderlab_wasm.wasm ${WORK}/bindings`;
  run(`cargo run --quiet ${options} ${bind}`, { CARGO_PROFILE_DEV_OPT_LEVEL: "0" });
  return gzipSync(readFileSync(`${WORK}/bindings/lab_bg.wasm`), { level: 9 }).toString("base64");
}

/** @param {import("esbuild").BuildOptions} options */
function bundle(options) {
  const { outputFiles } = buildSync({ bundle: true, minify: true, target: BROWSERS, ...options, write: false });
  return outputFiles[0].text;
}

/** @param {string} text */
const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/**
 * @param {string} page
 * @param {string | RegExp} part
 * @param {string} replacement
 */
function replaced(page, part, replacement) {
  const result = page.replaceAll(part, () => replacement);
  if (result === page) throw new Error(`web/index.html has no ${part}`);
  return result;
}

/** @param {string} module */
function writePage(module) {
  let page = readFileSync("web/index.html", "utf8");
  const sheets = Array.from(
    page.matchAll(/<link rel="stylesheet" href="(.*?)"/g),
    ([, path]) => `@import "./${path}";`,
  );
  const style = bundle({ stdin: { contents: sheets.join(""), resolveDir: "web", loader: "css" } });
  const check = bundle({ entryPoints: ["web/browser-check.js"], bundle: false, target: "es5" });
  const main = bundle({ entryPoints: ["web/main.js"], format: "esm" });
  // The bindings name "#host" once for each of its functions.
  const worker = bundle({ entryPoints: ["wasm/worker.js"], logOverride: { "duplicate-object-key": "silent" } });
  // The page may run only its own scripts, and reach nothing outside itself.
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(check)} ${hashOf(main)} 'wasm-unsafe-eval'`,
    `style-src ${hashOf(style)}`,
    "img-src data:",
    "worker-src 'self' blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" /><style>${style}</style>`;
  const scripts = [
    `<script type="text/plain" id="lab-worker">${worker}</script>`,
    `<script type="text/plain" id="lab-module">${module}</script>`,
    `<script type="module">${main}</script>`,
  ];
  page = replaced(page, "<html ", "<html data-standalone ");
  page = replaced(page, "glider.svg", `data:image/svg+xml;base64,${readFileSync("web/glider.svg", "base64")}`);
  page = replaced(page, /(<link rel="stylesheet".*\s*)+<script type="module".*/g, head);
  page = replaced(page, '<script src="browser-check.js">', `<script>${check}`);
  return replaced(page, "</body>", `${scripts.join("\n")}\n</body>`);
}

const page = writePage(compileModule());
const site = replaced(page, "</head>", '<link id="service-worker" href="service-worker.js" /></head>');
mkdirSync("dist", { recursive: true });
writeFileSync("dist/gliderlab.html", page);
writeFileSync("dist/index.html", site);
copyFileSync("wasm/service-worker.js", "dist/service-worker.js");
console.log(`Wrote the site, dist/index.html (${Math.round(gzipSync(site).length / 1000)} kB compressed),`);
console.log("and the same in a file that needs no server, dist/gliderlab.html.");
