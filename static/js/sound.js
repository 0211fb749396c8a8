// Sounds of cards and beans on a wooden table, and a marimba for news. All are synthesised, with no files.

const BUZZ = 40; // milliseconds
const LOUDNESS = 0.5; // it is on from the start, so it must not startle
const [G3, C4, E4, G4, C5, E5, G5, C6] = [196, 262, 330, 392, 523, 659, 784, 1047];

/** Each sound is a function that schedules it to start at the time `at`, in seconds. */
const SOUNDS = {
  card: (at) => land(at),
  deal(at) {
    for (let card = 0; card < 8; card++) land(at + card * 0.075, 0.55);
  },
  turn(at) {
    playNoise(at, { pitch: 4200, length: 0.03, volume: 0.25 });
    land(at + 0.09, 0.8);
  },
  force(at) {
    playNoise(at, { pitch: 1100, length: 0.09, volume: 0.7 });
    playTone(at, { pitch: 95, length: 0.24, volume: 0.35 });
    playTone(at, { pitch: 240, length: 0.13, volume: 0.25 }); // a phone's speaker has no bass
  },
  beans(at) {
    for (let bean = 0; bean < 14; bean++) {
      const when = at + bean * 0.035 + Math.random() * 0.03;
      playTone(when, { pitch: 1500 + Math.random() * 1300, length: 0.025, volume: 0.13 - bean * 0.006 });
      playNoise(when, { pitch: 3500, length: 0.015, volume: 0.12 });
    }
  },
  yours: (at) => marimba(at, [C5, E5]),
  over: (at) => marimba(at, [E4, C4, G3], 0.17),
  won: (at) => marimba(at, [C5, E5, G5, C6]),
  match: (at) => marimba(at, [G4, C5, E5, G5, E5, G5, C6, G5, C6, G5, C6]),
};

let allowed = false;
let audio;
let noise;

/** Switch sound, and the buzz, on or off. It takes effect at once. */
export function allowSound(on = true) {
  allowed = on;
  if (navigator.userActivation?.isActive || audio) startOrStopAudio();
}

export function play(name) {
  if (!allowed || audio?.state !== "running") return;
  // Building a sound takes a slow phone some milliseconds, so the move is drawn first.
  const build = () => allowed && SOUNDS[name](audio.currentTime);
  if (document.hidden) build();
  else requestAnimationFrame(() => setTimeout(build));
  if (name === "yours") navigator.vibrate?.(BUZZ);
}

// An iPhone then obeys its silent switch, and leaves any music playing.
if (navigator.audioSession) navigator.audioSession.type = "ambient";

// Browsers allow sound only after a touch, and a phone call can take it away again.
for (const touch of ["click", "pointerup", "change", "keydown"]) addEventListener(touch, startOrStopAudio);

function startOrStopAudio() {
  if (allowed) (audio ??= new AudioContext()).resume();
  else if (audio) {
    audio.close(); // so that a sound in progress does not resume later
    audio = null;
  }
}

/** The sound of a card landing on wood. Its pitch varies a little each time. */
function land(at, weight = 1) {
  const variation = 0.9 + Math.random() * 0.2;
  playNoise(at, { pitch: 2400 * variation, length: 0.06, volume: 0.4 * weight });
  playTone(at + 0.015, { pitch: 210 * variation, length: 0.07, volume: 0.2 * weight });
}

/** A marimba's bar sounds its note and, briefly, the one two octaves above. */
function marimba(at, notes, beat = 0.11) {
  notes.forEach((pitch, index) => {
    playTone(at + index * beat, { pitch, length: 0.45, volume: 0.16 });
    playTone(at + index * beat, { pitch: pitch * 4, length: 0.08, volume: 0.04 });
  });
}

function playTone(at, { pitch, length, volume }) {
  const tone = new OscillatorNode(audio, { frequency: pitch });
  tone.connect(envelope(at, length, volume));
  tone.start(at);
  tone.stop(at + length);
}

function playNoise(at, { pitch, length, volume }) {
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    noise.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch })).connect(envelope(at, length, volume));
  source.start(at, Math.random() / 2, length);
}

/** A gain node connected to the speaker, which is loud at once and then dies away, like something struck. */
function envelope(at, length, volume) {
  const node = new GainNode(audio, { gain: 0 });
  node.gain.setValueAtTime(0, at);
  node.gain.linearRampToValueAtTime(volume * LOUDNESS, at + 0.003);
  node.gain.exponentialRampToValueAtTime(0.001, at + length);
  node.connect(audio.destination);
  return node;
}
