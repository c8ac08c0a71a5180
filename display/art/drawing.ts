// Drawings are shown as images. As elements, their shapes would be styled, laid out and painted anew with every state.
import { html, type SVGTemplateResult, type TemplateResult } from "lit";
import { type Colour, colourOf, itemAt, SEATS } from "../../hub/protocol/seats.js";

export const INK = "#221a3d";
export const CREAM = "#fff6e3";

const SEAT_FILLS: Record<Colour, string> = {
  red: "#ff7b7b",
  yellow: "#ffd43b",
  green: "#5fd676",
  blue: "#5cb4fa",
  purple: "#c792fc",
};

for (const [colour, fill] of Object.entries(SEAT_FILLS))
  document.documentElement.style.setProperty(`--${colour}`, fill);

export const seatFill = (seat: number): string => SEAT_FILLS[colourOf(seat)];

export interface Drawing {
  /** As CSS's `background-image` takes it. */
  image: string;
}

/** Shapes take the colour of the text around them, which an image cannot. */
export type Picture = Drawing | SVGTemplateResult;

/** Of the screen's height, which the largest drawing on the stage about fills. */
const BITMAP_SHARE = 0.3;

/** Each SVG image is a document of its own, and clearing dozens away would stall a match. */
const DRAWINGS_PER_STRIP = 16;

const vectors: { drawing: Drawing; markup: string; aspect: number }[] = [];
/** A browser forgets an image that nothing holds, and would have to load it again. */
const bitmaps: HTMLImageElement[] = [];

const SVG = 'xmlns="http://www.w3.org/2000/svg"';
const urlOf = (markup: string): string => `data:image/svg+xml;base64,${btoa(markup)}`;

/** Call it once for each drawing, as its module loads. The shapes are SVG, 100 wide. */
export function draw(shapes: string, height = 100): Drawing {
  const markup = `<svg ${SVG} viewBox="-2 -2 104 ${height + 4}" stroke="${INK}" stroke-width="2.6"
    stroke-linecap="round" stroke-linejoin="round">${shapes}</svg>`;
  const drawing = { image: `url("${urlOf(markup)}")` };
  vectors.push({ drawing, markup, aspect: (height + 4) / 104 });
  return drawing;
}

export function drawForSeats(shapesOf: (seat: number) => string): (seat: number) => Drawing {
  const drawings = SEATS.map((seat) => draw(shapesOf(seat)));
  return (seat) => itemAt(drawings, seat - 1);
}

/** The first lies on top. */
export const layers = (...drawings: Drawing[]): Drawing => ({
  image: drawings.map(({ image }) => image).join(),
});

const loaded = (src: string): Promise<HTMLImageElement> =>
  new Promise((resolve) => {
    const image = Object.assign(new Image(), { src, onload: () => resolve(image) });
  });

/** For the TV, as a browser lays an SVG image out anew for each size that it is painted in. Paper keeps the SVG. */
export async function makeBitmaps(): Promise<void> {
  const width = Math.round(BITMAP_SHARE * Math.max(screen.height, innerHeight) * devicePixelRatio);
  const canvas = document.createElement("canvas");
  while (vectors.length > 0) {
    const some = vectors
      .splice(0, DRAWINGS_PER_STRIP)
      .map((each) => ({ ...each, height: Math.round(width * each.aspect) }));
    const cells = some.map(
      ({ markup, height }, index) =>
        `<svg x="${index * width}" width="${width}" height="${height}">${markup}</svg>`,
    );
    const strip = await loaded(
      urlOf(`<svg ${SVG} width="${some.length * width}" height="${2 * width}">${cells.join("")}</svg>`),
    );
    for (const [index, { drawing, height }] of some.entries()) {
      Object.assign(canvas, { width, height });
      canvas.getContext("2d", { willReadFrequently: true })?.drawImage(strip, -index * width, 0);
      const file = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
      if (!file) return;
      const bitmap = await loaded(URL.createObjectURL(file));
      bitmaps.push(bitmap);
      drawing.image = `url("${bitmap.src}")`;
    }
  }
}

export const art = (picture: Picture, className = "art"): TemplateResult =>
  "image" in picture
    ? html`<span class=${className} style="background-image: ${picture.image}"></span>`
    : html`<svg class=${className} viewBox="0 0 100 100" aria-hidden="true">${picture}</svg>`;
