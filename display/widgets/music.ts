// A tune of our own, made on the page, so that there is nothing to download.
const BEAT_SECONDS = 0.28;
const BAR_BEATS = 8;
const SAMPLE_HERTZ = 44_100;
const FADE_SECONDS = 0.05;
const REST = undefined;

/** In semitones above middle C: a bar's bass note, and its eight beats. */
const BARS: [number, (number | undefined)[]][] = [
  [-12, [7, REST, 4, 7, 9, REST, 7, REST]],
  [-15, [4, REST, 0, 4, 2, REST, REST, REST]],
  [-19, [9, REST, 12, 9, 7, REST, 4, REST]],
  [-17, [2, 4, 7, REST, 2, REST, REST, REST]],
  [-12, [7, REST, 4, 7, 12, REST, 14, REST]],
  [-15, [16, 14, 12, REST, 9, REST, REST, REST]],
  [-19, [9, REST, 7, 4, 2, REST, 7, REST]],
  [-12, [4, 2, 0, REST, REST, REST, REST, REST]],
];

export interface Note {
  wave: OscillatorType;
  hertz: number;
  startSeconds: number;
  lengthSeconds: number;
  gain: number;
}

export function sound(
  output: AudioNode,
  { wave, hertz, startSeconds, lengthSeconds, gain }: Note,
): OscillatorNode {
  const oscillator = new OscillatorNode(output.context, { type: wave, frequency: hertz });
  const envelope = new GainNode(output.context, { gain: 0 });
  envelope.gain
    .setValueAtTime(gain, startSeconds)
    .exponentialRampToValueAtTime(gain / 20, startSeconds + lengthSeconds);
  oscillator.connect(envelope).connect(output);
  oscillator.start(startSeconds);
  oscillator.stop(startSeconds + lengthSeconds);
  return oscillator;
}

/** Playing a recording costs the page almost nothing, where each note would cost it two nodes. */
export function record(lengthSeconds: number, play: (output: AudioNode) => void): Promise<AudioBuffer> {
  const studio = new OfflineAudioContext(1, Math.ceil(lengthSeconds * SAMPLE_HERTZ), SAMPLE_HERTZ);
  play(studio.destination);
  return studio.startRendering();
}

function playBars(output: AudioNode): void {
  for (const [bar, [bass, beats]] of BARS.entries()) {
    const note = (wave: OscillatorType, semitones: number, beat: number, length: number): unknown =>
      sound(output, {
        wave,
        hertz: 261.63 * 2 ** (semitones / 12),
        startSeconds: (bar * BAR_BEATS + beat) * BEAT_SECONDS,
        lengthSeconds: length * BEAT_SECONDS,
        gain: 0.1,
      });
    for (const beat of [0, 2, 4, 6]) note("triangle", bass + (beat % 4 ? 7 : 0), beat, 1.5);
    beats.forEach((semitones, beat) => semitones !== REST && note("sine", semitones + 12, beat, 2));
  }
}

/** It runs on unheard while it is not wanted, and so does not begin each round with the same bar. */
export class Music {
  readonly #output: GainNode;
  #isPlaying = false;

  constructor(speaker: AudioNode) {
    const { context } = speaker;
    (this.#output = new GainNode(context, { gain: 0 })).connect(speaker);
    void record(BARS.length * BAR_BEATS * BEAT_SECONDS, playBars).then((buffer) => {
      const source = new AudioBufferSourceNode(context, { buffer, loop: true });
      source.connect(this.#output);
      source.start();
    });
  }

  set isPlaying(isWanted: boolean) {
    if (isWanted === this.#isPlaying) return;
    this.#isPlaying = isWanted;
    const { gain, context } = this.#output;
    // It comes back after a moment, so that a verdict's own sound is heard first.
    gain
      .cancelScheduledValues(0)
      .setTargetAtTime(Number(isWanted), context.currentTime + Number(isWanted), FADE_SECONDS);
  }
}
