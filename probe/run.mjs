// Runs the probe's WebAssembly module as if it were a program: node run.mjs MODULE.wasm ARGUMENT...

import { Buffer } from "node:buffer";
import { readFile } from "node:fs/promises";
import process from "node:process";
import { text } from "node:stream/consumers";

/**
 * What `src/wasm.rs` exports.
 * @typedef {object} Probe
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} message Resizes the message, and returns its address.
 * @property {() => number} answer Replaces the message with the reply, and returns its length, negated for an error.
 */

/**
 * A view of the message. Any call into the module may move it.
 * @param {Probe} probe
 * @param {number} length
 * @returns {Uint8Array}
 */
function message(probe, length) {
  const address = probe.message(length) >>> 0;
  return new Uint8Array(probe.memory.buffer, address, length);
}

const [path, ...words] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(await readFile(path));
const probe = /** @type {Probe} */ (instance.exports);

const request = Buffer.from([await text(process.stdin), ...words].join("\0"));
message(probe, request.length).set(request);
const length = probe.answer();
(length < 0 ? process.stderr : process.stdout).write(message(probe, Math.abs(length)));
process.exitCode = length < 0 ? 2 : 0;
