// The browser's storage. The tab's own storage holds its timeline and its pictures, and the lasting storage holds the
// recent games. People keep this, so every later version must still read keys that start with `rookwise.1.`.

import { current, EMPTY } from "./timeline.js";

/** @import { Recent } from "./recent.js" */
/** @import { Mode } from "./store.js" */
/** @import { Step, Timeline } from "./timeline.js" */

/**
 * @typedef {Record<string, { step: number, mode: Mode }>} Entries What each entry of the browser's history shows.
 * @typedef {"sessionStorage" | "localStorage"} Area
 */

const PREFIX = "rookwise.1.";

/**
 * A browser may forbid storage, or be full. The page then works on from memory.
 * @template Result
 * @param {Area} area
 * @param {(storage: Storage) => Result} use
 */
function using(area, use) {
  try {
    return use(window[area]);
  } catch {
    return undefined;
  }
}

/** @type {(area: Area, key: string) => any} */
const read = (area, key) => using(area, (storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null"));

/** @type {(area: Area, key: string) => void} */
const remove = (area, key) => using(area, (storage) => storage.removeItem(PREFIX + key));

/** @type {(area: Area, kind: string) => string[]} */
const keysOf = (area, kind) =>
  (using(area, Object.keys) ?? [])
    .filter((key) => key.startsWith(`${PREFIX}${kind}.`))
    .map((key) => key.slice(PREFIX.length));

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 * @param {string[]} spare The keys to give up, one by one, while there is no room.
 */
function write(area, key, value, spare) {
  const text = JSON.stringify(value);
  const isWritten = () => using(area, (storage) => (storage.setItem(PREFIX + key, text), true));
  for (const other of spare) {
    if (isWritten()) return;
    remove(area, other);
  }
  isWritten();
}

/** @type {WeakSet<Step>} */
const stored = new WeakSet();

/** @param {Step} step */
const keysOfStep = ({ id, photo }) => [`step.${id}`, ...(photo ? [`picture.${photo.picture}`] : [])];

/**
 * @param {Timeline} timeline
 * @param {Entries} entries
 * @param {(picture: string) => string | undefined} encoded Gives a picture as a data URL.
 */
export function storeTimeline(timeline, entries, encoded) {
  const { steps, at } = timeline;
  const [wanted, own] = [new Set(steps.flatMap(keysOfStep)), keysOfStep(current(timeline))];
  const present = [...keysOf("sessionStorage", "step"), ...keysOf("sessionStorage", "picture")];
  for (const key of present.filter((key) => !wanted.has(key))) remove("sessionStorage", key);
  // A picture takes far more room than a board and can be pasted again, so older pictures go first.
  const spare = ["picture", "step"].flatMap((kind) =>
    [...wanted].filter((key) => key.startsWith(kind) && !own.includes(key)),
  );
  for (const step of steps.filter((step) => !stored.has(step))) {
    write("sessionStorage", `step.${step.id}`, step, spare);
    stored.add(step);
  }
  const { photo } = current(timeline);
  if (photo && !present.includes(own[1]))
    write("sessionStorage", own[1], encoded(photo.picture) ?? null, spare);
  write("sessionStorage", "timeline", { steps: steps.map(({ id }) => id), at, entries }, spare);
}

/** @returns {{ timeline: Timeline, entries: Entries }} */
export function storedTimeline() {
  const { steps: ids = [], at = -1, entries = {} } = read("sessionStorage", "timeline") ?? {};
  /** @type {Step[]} */
  const steps = ids.map((/** @type {number} */ id) => read("sessionStorage", `step.${id}`)).filter(Boolean);
  for (const step of steps) stored.add(step);
  const place = steps.findIndex(({ id }) => id === ids[at]);
  return { timeline: place < 0 ? EMPTY : { steps, at: place }, entries };
}

/**
 * @param {string} picture
 * @returns {string | undefined}
 */
export function storedPicture(picture) {
  return read("sessionStorage", `picture.${picture}`) ?? undefined;
}

/**
 * The latest comes first.
 * @returns {Recent[]}
 */
export function recentGames() {
  const games = keysOf("localStorage", "recent").map((key) => read("localStorage", key));
  return games.filter((game) => game?.saved?.puzzle).sort((one, other) => other.time - one.time);
}

/**
 * Each new game is written before an old one goes, so that a tab that closes in between loses neither.
 * @param {(games: Recent[]) => Recent[]} change
 */
export function changeRecent(change) {
  const keyOf = (/** @type {Recent} */ { game }) => `recent.${game}`;
  const before = recentGames();
  const after = change(before);
  const dropped = before.filter((game) => !after.includes(game)).map(keyOf);
  const spare = [...dropped, ...after.slice(1).map(keyOf).reverse()];
  for (const game of after.filter((game) => !before.includes(game)))
    write("localStorage", keyOf(game), game, spare);
  for (const key of dropped) remove("localStorage", key);
}
