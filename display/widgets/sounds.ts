import type { TableEvent } from "../../hub/protocol/state.js";
import { currentLanguage } from "../locales/language.js";
import { additions } from "../shell/additions.js";
import type { GameDisplay, Tune } from "../shell/game-display.js";
import { recall, remember } from "../shell/memory.js";
import { Music, record, sound } from "./music.js";

export const CHANNELS = ["music", "effects"] as const;
type Channel = (typeof CHANNELS)[number];
const USUAL_VOLUMES = { music: 0.4, effects: 1 };

const TABLE_TUNES: Record<string, Tune> = {
  refused: ["square", 0.12, 180, 180],
  undo: ["sine", 0.08, 659, 523, 392],
};

export const FANFARE: Tune = ["triangle", 0.16, 523, 659, 784, 1047, 784, 1047];

const recordTune = ([wave, noteSeconds, ...notes]: Tune): Promise<AudioBuffer> =>
  record((notes.length + 1) * noteSeconds, (output) =>
    notes.forEach((note, index) => {
      const [hertz = 0, endHertz = hertz] = [note].flat();
      if (hertz === 0) return;
      const startSeconds = index * noteSeconds;
      sound(output, { wave, hertz, startSeconds, lengthSeconds: noteSeconds * 1.4, gain: 0.2 })
        .frequency.setValueAtTime(hertz, startSeconds)
        .exponentialRampToValueAtTime(endHertz, startSeconds + noteSeconds);
    }),
  );

/** Synthesised here, so that there is nothing to download. */
export class Sounds {
  isMuted = recall("muted") === "yes";

  readonly #audio = typeof AudioContext === "undefined" ? undefined : new AudioContext();

  readonly #outputs = this.#audio && { music: new GainNode(this.#audio), effects: new GainNode(this.#audio) };
  readonly #music = this.#outputs && new Music(this.#outputs.music);

  /** By address, or by tune. One that is still loading, or cannot be played here, has nothing. */
  readonly #recordings = new Map<string, AudioBuffer | undefined>();

  constructor(onChange: () => void) {
    for (const channel of CHANNELS) {
      this.#outputs?.[channel].connect(this.#outputs[channel].context.destination);
      this.#turnTo(channel);
    }
    this.#audio?.addEventListener("statechange", onChange);
    // Chromium loads its voices only once it has been asked, which would leave the first prompt unspoken.
    globalThis.speechSynthesis?.getVoices();
    for (const gesture of ["click", "keydown"])
      addEventListener(gesture, () => void this.#audio?.resume(), { capture: true });
    // iOS interrupts audio for a call or a locked screen, and speaks only after it once has within a tap.
    document.addEventListener("visibilitychange", () => void this.#audio?.resume());
    addEventListener("click", () => globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance("")), {
      once: true,
    });
  }

  /** Browsers keep a page silent until someone has touched it. */
  get isLocked(): boolean {
    return this.#audio !== undefined && this.#audio.state !== "running" && !this.isMuted;
  }

  set wantsMusic(isWanted: boolean) {
    if (this.#music) this.#music.isPlaying = isWanted && !this.isMuted && this.#audio?.state === "running";
  }

  volumeOf(channel: Channel): number {
    const volume = Number(recall(`volume-${channel}`));
    return volume >= 0 && volume <= 1 ? volume : USUAL_VOLUMES[channel];
  }

  setVolume(channel: Channel, volume: number): void {
    remember(`volume-${channel}`, String(volume));
    this.#turnTo(channel);
  }

  #turnTo(channel: Channel): void {
    if (this.#outputs) this.#outputs[channel].gain.value = this.volumeOf(channel);
  }

  /** Has these games' sounds, and the pack's, ready to play. */
  load(games: GameDisplay[]): void {
    for (const tune of [TABLE_TUNES, ...games.map(({ tunes }) => tunes)].flatMap((tunes) =>
      Object.values(tunes),
    )) {
      const name = JSON.stringify(tune);
      if (!this.#audio || this.#recordings.has(name)) continue;
      this.#recordings.set(name, undefined);
      void recordTune(tune).then((buffer) => this.#recordings.set(name, buffer));
    }
    for (const url of Object.values(additions.pack.sounds).filter((each) => !this.#recordings.has(each))) {
      this.#recordings.set(url, undefined);
      fetch(url)
        .then(async (response) =>
          this.#recordings.set(url, await this.#audio?.decodeAudioData(await response.arrayBuffer())),
        )
        .catch(() => console.warn(`This browser cannot play ${url}`));
    }
  }

  toggleMute(): void {
    this.isMuted = !this.isMuted;
    remember("muted", this.isMuted ? "yes" : undefined);
    if (this.isMuted) globalThis.speechSynthesis?.cancel();
  }

  play(event: Partial<TableEvent> & { type: string }, game?: GameDisplay): void {
    const [audio, output, { type }] = [this.#audio, this.#outputs?.effects, event];
    const tune = game?.tunes[game.tuneOf?.(event) ?? type] ?? TABLE_TUNES[type];
    // Notes given to a suspended context would all sound when it wakes.
    if (this.isMuted || audio?.state !== "running" || !output) return;
    const buffer =
      this.#recordings.get(additions.pack.sounds[type] ?? "") ?? this.#recordings.get(JSON.stringify(tune));
    if (!buffer) return;
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(output);
    source.start();
  }

  speak(text: string): void {
    if (this.isMuted || typeof speechSynthesis === "undefined") return;
    // Other voices send the text, and with it the players' names, to a server.
    const voice = speechSynthesis
      .getVoices()
      .find(({ localService, lang }) => localService && lang.startsWith(currentLanguage()));
    speechSynthesis.cancel();
    if (voice)
      speechSynthesis.speak(
        Object.assign(new SpeechSynthesisUtterance(text), {
          voice,
          lang: voice.lang,
          volume: this.volumeOf("effects"),
        }),
      );
  }
}
