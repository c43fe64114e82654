// Renders sounds with jsfxr and ZzFX themselves: node retro_tools.mjs PACKAGES FOLDER
// It reads FOLDER/jobs.json, and for each job writes NAME.wav or NAME.f32, and what to play as NAME.txt.
import fs from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [packages, folder] = process.argv.slice(2);
const { sfxr, Params } = createRequire(`${packages}/`)("jsfxr");
globalThis.AudioContext = class {};
const { ZZFX } = await import(pathToFileURL(`${packages}/node_modules/zzfx/ZzFX.js`));

// glibc's rand_r (). From 0 it gives jsfxr the noise that sfxr-qt has, and so do we.
function seedRandom(state) {
  const draw = (mask) => ((state = (Math.imul(state, 1103515245) + 12345) >>> 0) >>> 16) & mask;
  Math.random = () => ((draw(2047) << 20) | (draw(1023) << 10) | draw(1023)) / (2 ** 31 - 1);
}

function runJsfxr({ name, seed, preset, sound, as_base58 }) {
  seedRandom(seed);
  let params = (preset ? sfxr.generate(preset).mutate() : new Params()).fromJSON(sound);
  const text = as_base58 ? sfxr.b58encode(params) : JSON.stringify(params, null, 2);

  // As sfxr.me and sfxr-to-wav open a link.
  if (as_base58) params = new Params().fromJSON({ sound_vol: 0.25 }).fromB58(text);
  params.sample_size = 16;
  seedRandom(0);
  fs.writeFileSync(`${folder}/${name}.wav`, Buffer.from(sfxr.toWave(params).wav));
  fs.writeFileSync(`${folder}/${name}.txt`, text);
}

function runZzfx({ name, list }) {
  const samples = ZZFX.buildSamples(...list.map((value) => value ?? undefined));

  fs.writeFileSync(`${folder}/${name}.f32`, Float32Array.from(samples));
}

for (const job of JSON.parse(fs.readFileSync(`${folder}/jobs.json`)))
  (job.list ? runZzfx : runJsfxr)(job);
