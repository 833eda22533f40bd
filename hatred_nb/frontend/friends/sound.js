// Plays the sound that says it is your turn.

const NOTES = [660, 880];
const NOTE_SECONDS = 0.14;

/** @type {AudioContext | undefined} */
let audio;

export function playTurnSound() {
  if (navigator.userActivation?.hasBeenActive === false) return; // a browser allows no sound before the first touch
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of NOTES.entries()) {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.12, at).exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * NOTE_SECONDS);
  }
}
