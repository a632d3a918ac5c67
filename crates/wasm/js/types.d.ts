// The data that goes in and out. Rows, columns and lights count from 1.

export type RuleName =
  "rook" | "plus" | "x" | "king" | "knight" | "ring" | "hex" | "hex-mirrored" | "lines" | (string & {});
export type PuzzleName = "fridge" | "chips" | "paint" | "toggle" | "lights-out" | "flip" | "wired" | "json";
export type Method = "best" | "classic" | "bfs";

/** Rows of states. `null` is a hole in a start, and any state in a goal. */
export type States = (number | null)[][];

export interface Board {
  kind: "board";
  /** A name, or a stencil: how many times each light around the pressed cell turns. */
  rule: RuleName | number[][];
  start: States;
  modulus?: number;
  wrap?: boolean;
  goal?: number | "equal" | States;
  symbols?: string;
  /** Cells that cannot be pressed. */
  locked?: [number, number][];
  /** Whether a press may also go backwards. */
  two_way?: boolean;
}

/** A value for each light: a list, or rows if the lights lie on a grid. */
export type EachLight<T> = T[] | T[][];
/** A number from 1, or one of the names in `lights`. */
export type Light = number | string;
/** A number from 0, or one of the `symbols`. */
export type State = number | string;
/** The lights that a button turns, or the amount for each, by its name or in the shape of `start`. */
export type Reach = Light[] | Set<Light> | Record<string, number> | Map<Light, number> | number[][];

export interface Wired {
  kind: "wired";
  start: EachLight<State>;
  /** Pairs keep names that are numbers in their order. */
  buttons?: Record<string, Reach> | Map<string | number, Reach> | [string, Reach][];
  /** In place of `buttons`: a row of amounts for each button. The buttons are named 1, 2 and so on. */
  matrix?: number[][];
  /** In place of `buttons`: each light turns itself and its neighbours. */
  edges?: [Light, Light][];
  modulus?: number | EachLight<number>;
  goal?: State | EachLight<State | null>;
  lights?: EachLight<string>;
  symbols?: State[];
  /** The buttons that may also be pressed backwards. */
  two_way?: boolean | string[] | Set<string>;
  /** The most presses of each button, both ways together. */
  limit?: number | Record<string, number> | Map<string, number>;
  /** The lights that do not wrap round. */
  stops?: boolean | Light[] | Set<Light>;
}

export interface Flip {
  kind: "flip";
  start: number[][];
  buttons: number[][];
}

export interface Chips {
  kind: "chips";
  start: string[][];
  target: string[][];
}

export interface Paint {
  kind: "paint";
  /** Each row is a string of letters, or a list of letters, of numbers or of words. */
  picture: (string | (string | number)[])[];
}

export type Puzzle = Board | Wired | Flip | Chips | Paint;

export type Move =
  | { row: number; column: number; times?: number; back?: boolean }
  | { button: string; times?: number; back?: boolean }
  | { from: [number, number]; to: [number, number] }
  | { line: "row" | "column"; index: number; color: string };

export type Proof =
  | { weights: number[] | number[][]; modulus?: number }
  | { search: "complete" }
  | { zeros: [number, number]; ones: [number, number] }
  | { rows: number[]; columns: number[] };

export interface Solved {
  status: "solved";
  count: number;
  /** No answer has fewer moves. */
  lower_bound: number;
  optimal: boolean;
  moves: Move[];
  /** For a board, the presses of each cell. Backward presses are negative. */
  presses?: States;
  summary: string;
}

export interface Impossible {
  status: "impossible";
  proof: Proof;
  /** With the option `closest`, the presses that leave the fewest lights wrong. */
  closest?: { wrong: number; least_wrong: number; count: number; optimal: boolean; moves: Move[] };
  summary: string;
}

/** The search ended with neither a plan nor a proof. */
export interface Unknown {
  status: "unknown";
  lower_bound: number;
  summary: string;
}

export interface Solutions {
  /** Exact up to 2^53. It is null if it is `too_large` for 64 bits, or is only known to be `at_least` some number. */
  total: number | null;
  too_large?: true;
  prime_powers?: [number, number][] | null;
  at_least?: number;
  solutions: Omit<Solved, "presses" | "summary">[];
  summary: string;
}

export interface Lesson {
  title: string;
  /** `moves` are those that the text tells its reader to make. `svg` is the picture, without the text. */
  steps: { text: string; moves: Move[]; svg: string }[];
}

export type Answer = Solved | Impossible | Unknown;

/** An answer to be judged: a contest's text, or data. */
export type Claim = string | { moves: Move[] } | { status: "impossible"; proof?: Proof };

export interface Report {
  verdict: "accepted" | "wrong" | "malformed";
  message: string;
  /** The number of moves, if they reach the goal. */
  count: number | null;
  /** Whether the moves reach the goal. A toggle puzzle that is solved over par still has the verdict `wrong`. */
  solved: boolean;
  /** The fewest moves that the checker found, if the answer solves the puzzle. */
  par: number | null;
}

export interface Hint {
  move: Move;
  words: string;
  remaining: number;
  optimal: boolean;
}

export type HintStatus = ({ status: "unsolved" } & Hint) | { status: "solved" | "impossible" };

export interface Position {
  /** It has the form of the puzzle's `start` or `picture`. */
  state: EachLight<State | null>;
  solved: boolean;
  count: number;
}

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

/** `value` is exact up to 2^53, and null past 2^64. */
export interface Factored {
  value: number | null;
  prime_powers: [number, number][];
}

export interface Analysis {
  nullity: number | null;
  solvable_one_in: Factored;
  solutions_each: Factored;
  quiet_patterns: number[][][];
  patterns_left_out: number;
  by_distance?: number[];
  most_presses?: number;
  hardest?: States[];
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
