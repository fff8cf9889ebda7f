// The sounds of a game. They are made on the spot, so the page needs no recordings.

import { recall, remember } from "./memory.js";

/** @typedef {[start: number, seconds: number, hertz: number, endHertz: number, timbre?: "noise" | "soft"]} Note */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  shot: [[0, 0.18, 1500, 500, "soft"]],
  miss: [[0, 0.3, 2400, 500, "noise"]],
  hit: [[0, 0.45, 900, 80, "noise"], [0, 0.35, 180, 50]],
  sunk: [[0, 1, 1100, 50, "noise"], [0, 0.9, 220, 35], [0.45, 0.12, 300, 600, "soft"], [0.6, 0.12, 350, 750, "soft"]],
  turn: [[0.35, 0.25, 1175, 1175, "soft"]],
  start: [[0, 0.5, 880, 880]],
  won: [[0.5, 0.2, 523, 523], [0.65, 0.2, 659, 659], [0.8, 0.6, 784, 784]],
  lost: [[0.5, 0.3, 392, 392], [0.75, 0.7, 262, 247]],
};

/** @type {AudioContext | undefined} */
let context;

export function isSoundOn() {
  return recall("sound") !== false;
}

/** @param {boolean} on */
export function setSound(on) {
  remember("sound", on);
}

// Browsers let sound begin only while the visitor is pressing something.
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => {
    if (isSoundOn() && "AudioContext" in window) (context ??= new AudioContext()).resume().catch(() => {});
  });
}

/** @typedef {keyof typeof SOUNDS} Moment */

/** @param {Moment} moment */
export function play(moment) {
  if (!isSoundOn() || context?.state !== "running") return;
  for (const [delay, seconds, hertz, endHertz, timbre] of SOUNDS[moment]) {
    const start = context.currentTime + delay, end = start + seconds;
    const source = timbre === "noise" ? noise(context) : new OscillatorNode(context, { type: "triangle" });
    const voice = source instanceof OscillatorNode ? source : new BiquadFilterNode(context, { type: "lowpass" });
    const volume = new GainNode(context);
    if (voice !== source) source.connect(voice);
    voice.connect(volume).connect(context.destination);
    voice.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(endHertz, end);
    volume.gain.setValueAtTime(timbre === "soft" ? 0.06 : 0.3, start).exponentialRampToValueAtTime(0.001, end);
    source.start(start);
    source.stop(end);
  }
}

/** @param {AudioContext} context */
function noise(context) {
  const buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
  return new AudioBufferSourceNode(context, { buffer });
}
