// Runs the library's unit tests, compiled for WASI, with the host that the page gives the lab. Cargo calls it.

import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";
import * as host from "./host.js";

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, env: process.env });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), { ...wasi.getImportObject(), "#host": host });
host.attach(instance.exports);
process.exit(wasi.start(instance));
