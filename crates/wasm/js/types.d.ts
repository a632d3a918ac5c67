// What the package adds to the generated types of the JSON.

import type * as Data from "./data.js";
import type { Board, Chips, Flip, Hint, Light, Move, Paint, Proof } from "./data.js";

export type * from "./data.js";

export type RuleName = string;
export type PuzzleName = Data.Name;

export type Reach = Data.Reach | Set<Light> | Map<Light, number>;

/** A `Set` or a `Map` may stand where the JSON has a list or an object. */
export interface Wired extends Omit<Data.Wired, "buttons" | "two_way" | "limit" | "stops"> {
  buttons?: Record<string, Reach> | Map<string | number, Reach> | [string, Reach][];
  two_way?: Data.Wired["two_way"] | Set<string>;
  limit?: Data.Wired["limit"] | Map<string, number>;
  stops?: Data.Wired["stops"] | Set<Light>;
}

export type Puzzle = Board | Wired | Flip | Chips | Paint;

export interface Lesson {
  title: string;
  /** `moves` are those that the text tells its reader to make. `svg` is the picture, without the text. */
  steps: { text: string; moves: Move[]; svg: string }[];
}

/** An answer to be judged: a contest's text, or data. */
export type Claim = string | { moves: Move[] } | { status: "impossible"; proof?: Proof };

export type HintStatus = ({ status: "unsolved" } & Hint) | { status: "solved" | "impossible" };

/** All cells of all starts in one typed array, or a list of starts. */
export type Starts =
  (ArrayBufferView & ArrayLike<number | bigint>) | (ArrayLike<number | null> | ArrayLike<number | null>[])[];

export interface Answers {
  /** The number of presses of each start: -1 if it is impossible, and -2 if the time ran out before a plan was found. */
  counts: Int32Array;
  /** 1 where the count is proved to be the fewest. */
  optimal: Uint8Array;
  /** For each start in turn, the presses of each button. They are signed if any button goes both ways. */
  presses: Uint8Array | Int16Array;
}

/** The command's flags for a board. A stencil and a target are text. */
export interface Flags {
  rule?: RuleName | number[][];
  stencil?: string;
  modulus?: number;
  wrap?: boolean;
  goal?: number | string;
  target?: string;
  symbols?: string;
  locked?: [number, number][];
  twoWay?: boolean;
  sizeLine?: boolean;
  hole?: string | number;
  fit?: boolean;
  pressOnly?: number | string;
  walkFrom?: Data.Cell;
  walkTo?: Data.Cell;
}

export interface Pack {
  levels: { puzzle: Puzzle; moves: number }[];
  /** Why there are fewer than were asked for, if there are. */
  shortfall: string | null;
}

export interface Limits {
  /** The seconds after which a search gives the best that it has found; 10 by default. */
  timeLimit?: number;
  /** Ends the work at once, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Recipe {
  /** Rows and columns. */
  size?: [number, number];
  /** The same seed gives the same puzzle as the command does; 1 by default. */
  seed?: number | bigint;
  /** The fewest moves that the puzzle must need. */
  moves?: number;
  /** Whether the puzzle must have exactly one shortest solution. */
  unique?: boolean;
  shape?: string;
  chips?: number;
  colors?: number;
}
