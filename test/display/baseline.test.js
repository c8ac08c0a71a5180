// Holds the pages to Chromium 94 and iOS 15, by MDN's data. Vite lowers the syntax, but adds no API and no CSS.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { COMPAT, isTooNew } from "../support/baseline.js";
import { ROOT } from "../support/scratch.js";

/** display/shell/older-browsers.ts supplies the first five, and the code asks before it uses the others. */
const PROVIDED_FOR = [
  "Array.at",
  "Array.findLast",
  "Array.toReversed",
  "Object.hasOwn",
  "HTMLDialogElement.showModal",
  ".HTMLDialogElement",
  "Navigator.userActivation",
  "Navigator.vibrate",
  "Navigator.wakeLock",
  "UserActivation.hasBeenActive",
  "WakeLock.request",
  "WakeLockSentinel.addEventListener",
];
/** A page reads and works the same without these. */
const ONLY_LOOKS = [
  ":focus-visible",
  ":backdrop",
  "accent-color",
  "appearance",
  "page",
  "print-color-adjust",
  "size",
  "user-select",
  "outline",
  "overscroll-behavior",
  "break-before",
  "cursor",
  "contain",
];

function apisUsedIn(paths) {
  const { config } = ts.readConfigFile(join(ROOT, "display/tsconfig.json"), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, join(ROOT, "display"));
  const program = ts.createProgram([...fileNames, ...paths], options);
  const checker = program.getTypeChecker();
  const used = new Set();
  const visit = (node) => {
    if (ts.isTypeNode(node) || ts.isImportDeclaration(node)) return;
    const isPicked = ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent);
    const symbol = isPicked
      ? checker.getTypeAtLocation(node.parent).getProperty((node.propertyName ?? node.name).text ?? "")
      : ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    const declaration = symbol?.declarations?.find((each) =>
      program.isSourceFileDefaultLibrary(each.getSourceFile()),
    );
    const owner = declaration?.parent.name?.text ?? declaration?.parent.parent?.name?.text;
    if (declaration) used.add(`${owner?.replace(/^Readonly|Constructor$/, "") ?? ""}.${symbol.name}`);
    ts.forEachChild(node, visit);
  };
  // What a page imports only for its types never reaches a browser.
  const loaded = new Set([...fileNames, ...paths].map((name) => program.getSourceFile(name)));
  for (const file of loaded) {
    visit(file);
    for (const { moduleSpecifier, importClause, isTypeOnly } of file.statements) {
      if (!moduleSpecifier?.text.startsWith(".") || isTypeOnly || importClause?.isTypeOnly) continue;
      const [imported] = checker.getSymbolAtLocation(moduleSpecifier)?.declarations ?? [];
      if (imported && ts.isSourceFile(imported)) loaded.add(imported);
    }
  }
  return [...used];
}

function entryOf(name) {
  const [owner, member] = name.split(".");
  const { api, javascript } = COMPAT;
  if (!owner) return api[member] ?? api.Window[member] ?? javascript.builtins[member];
  return javascript.builtins[owner]?.[member] ?? api[owner]?.[member] ?? api[owner]?.[`${member}_static`];
}

it("uses no API that they lack", () => {
  const tooNew = apisUsedIn([join(ROOT, "test/fixtures/too-new.ts")]).filter((name) =>
    isTooNew(entryOf(name)),
  );
  // These two are the fixture's, and show that the check can fail.
  expect(tooNew.filter((name) => !PROVIDED_FOR.includes(name)).sort()).toEqual([
    ".structuredClone",
    "AbortSignal.any",
  ]);
});

function tooNewCss(text) {
  const css = text.replace(/@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}/g, "").replace(/url\([^)]*\)/g, "");
  const found = (pattern) => [...css.matchAll(pattern)].map(([, name]) => name);
  const { properties, selectors, types } = COMPAT.css;
  return [
    ...found(/[{;]([a-z][a-z-]*):[^{};]*(?=[;}])/g).filter((name) => isTooNew(properties[name])),
    ...found(/:([a-z-]+)(?=[^;{}]*\{)/g)
      .filter((name) => isTooNew(selectors[name]))
      .map((name) => `:${name}`),
    ...found(/[:, (]([a-z-]+)\(/g).filter((name) => isTooNew(types[name] ?? types.color[name])),
    ...found(/\d([dsl]v(?:[whib]|min|max)|cq[a-z]+|r?lh)\b/g),
    ...found(/(@layer|@container|&)/g),
  ].filter((name) => !ONLY_LOOKS.includes(name));
}

it("uses no CSS that they lack", () => {
  const assets = join(ROOT, "dist/display/assets");
  const sheets = readdirSync(assets).filter((name) => name.endsWith(".css"));
  expect(sheets.flatMap((name) => tooNewCss(readFileSync(join(assets, name), "utf8")))).toEqual([]);
  expect(tooNewCss("a:has(b){scale:2;height:1dvh;color:color-mix(in srgb,red,tan)}")).toEqual([
    "scale",
    ":has",
    "color-mix",
    "dvh",
  ]);
});
