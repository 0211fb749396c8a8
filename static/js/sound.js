// A few quiet notes, made on the spot. Browsers allow them only after the first touch.

const TUNES = {
  card: [196],
  yours: [523, 659],
  force: [311, 233],
  over: [392, 330, 262],
  won: [523, 659, 784, 1047],
};

let audio;

export function allowSound() {
  for (const touch of ["pointerup", "keydown"]) {
    addEventListener(touch, () => (audio ??= new AudioContext()).resume());
  }
}

export function play(tune) {
  if (audio?.state !== "running") return;
  TUNES[tune].forEach((frequency, index) => {
    const at = audio.currentTime + index * 0.11;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.07, at).exponentialRampToValueAtTime(0.0001, at + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.3);
  });
}
