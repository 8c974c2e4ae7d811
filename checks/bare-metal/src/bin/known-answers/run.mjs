// Usage: node run.mjs IMAGE.wasm
import { readFileSync, writeSync } from "node:fs";

const host = {
  write_byte: (byte) => writeSync(1, Uint8Array.of(byte)),
  exit: () => process.exit(),
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
instance.exports.start();
