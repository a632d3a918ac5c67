// Generated from the Rust types by `crates/api/tests/types`. Rows, columns and lights count from 1.

/** How many boards can be solved, and in how many ways. The start plays no part. It serializes as the JSON of `rookwise analyze`. */
export interface Analysis {
  /** The number of independent quiet patterns, if the modulus is prime. */
  nullity: number | null;
  /** One board in this many can be solved. */
  solvable_one_in: Factored;
  /** Each of those boards has this many solutions. */
  solutions_each: Factored;
  /** Presses that change nothing, each as rows of counts. Buttons that are not cells stand in one row. The patterns generate all others, unless there are more than 64 or the board has over 10,000 cells. */
  quiet_patterns: number[][][];
  /** How many generators `quiet_patterns` leaves out. */
  patterns_left_out: number;
  /** How many boards need 0, 1, 2, … presses, if the distances were asked for and each count fits 64 bits. */
  by_distance?: number[];
  /** Up to four of the boards that need the most presses, if the distances were asked for. Each is rows of states, with `None` for a hole. */
  hardest?: (((number | null)[])[])[];
  /** The fewest presses of the hardest boards, if the distances were asked for. */
  most_presses?: number;
}

export type Answer = Solved | Impossible | Unknown;

export interface Board {
  kind: "board";
  /** A name, or a stencil: how many times each light around the pressed cell turns. */
  rule: string | number[][];
  start: States;
  /** Whether a cell can be pressed only if all of its pattern lies on the board. */
  fit?: boolean;
  goal?: number | "equal" | States;
  /** Cells that cannot be pressed. */
  locked?: Cell[];
  modulus?: number;
  /** The state that a cell must be in to be pressed. */
  press_only?: State;
  symbols?: string;
  /** Whether a press may also go backwards. */
  two_way?: boolean;
  /** The cell where the player stands. Each move then steps to a neighbouring cell and presses it. */
  walk_from?: Cell;
  /** The cell where the walk must end. */
  walk_to?: Cell;
  wrap?: boolean;
}

/** A row and a column. */
export type Cell = [number, number];

export interface Chips {
  kind: "chips";
  start: string[][];
  target: string[][];
}

/** The presses that leave the fewest lights wrong. No presses leave fewer than `least_wrong`. */
export interface Closest {
  wrong: number;
  least_wrong: number;
  count: number;
  optimal: boolean;
  moves: Move[];
}

/** A number that may be far too large to write out. It displays as `1024`, or as `2^100 * 3^7` if that is too long. */
export interface Factored {
  /** The number, if it fits. */
  value: number | null;
  /** Its prime factors, each with its exponent. */
  prime_powers: [number, number][];
}

export interface Flip {
  kind: "flip";
  start: number[][];
  buttons: number[][];
}

export interface Hint {
  move: Move;
  words: string;
  remaining: number;
  optimal: boolean;
}

export interface Impossible {
  status: "impossible";
  proof: Proof;
  summary: string;
  closest?: Closest;
}

/** What some pulls say of a wiring. */
export interface InferredWiring {
  /** Each button that is now known, with its amount for each light. */
  amounts: [number, number[]][];
  /** The buttons that are still unknown. The first is to be pulled next. */
  unknown: number[];
  /** Whether that pull is to go backwards. */
  is_back: boolean;
  /** Whether all of them are blocked, so that the player must first make room with the known buttons. */
  needs_room: boolean;
}

/** A number from 1, or one of the names in `lights`. */
export type Light = number | string;

/** How to solve a puzzle. */
export type Method = "best" | "classic" | "bfs";

export type Move = { row: number; column: number; back?: boolean; times?: number } | { button: string; back?: boolean; times?: number } | { from: Cell; to: Cell } | { line: "row" | "column"; index: number; color: string };

/** What a puzzle's text is read as. */
export type Name = "fridge" | "chips" | "paint" | "toggle" | "lights-out" | "flip" | "wired" | "json";

export interface Paint {
  kind: "paint";
  /** Each row is a string of letters, or a list of letters, of numbers or of words. */
  picture: (string | (string | number)[])[];
}

export interface Position {
  /** It has the form of the puzzle's `start` or `picture`. */
  state: (State | null)[] | ((State | null)[])[];
  solved: boolean;
  count: number;
}

export type Proof = { weights: number[] | number[][]; modulus?: number } | { search: "complete" } | { zeros: [number, number]; ones: [number, number] } | { rows: number[]; columns: number[] };

/** One press of a button, as it was watched in a game. */
export interface Pull {
  /** The button, counted from 0. */
  button: number;
  /** Whether it went backwards. */
  is_back: boolean;
  /** The state of each light before the press. */
  before: number[];
  /** The state of each light after it. */
  after: number[];
}

export type Puzzle = Board | Wired | Flip | Chips | Paint;

/** The lights that a button turns, or the amount for each, by its name or in the shape of `start`. */
export type Reach = Light[] | Record<string, number> | number[][];

/** A verdict and its reason. */
export interface Report {
  /** The verdict. */
  verdict: Verdict;
  /** One short line: where and why the answer fails, or how it compares with the best known. */
  message: string;
  /** The number of moves, if they are legal and reach the goal. */
  count: number | null;
  /** Whether the moves are legal and reach the goal. A toggle puzzle that is solved in more presses than it needs still has the verdict "wrong". */
  solved: boolean;
  /** The fewest moves that the checker found, if the answer solves the puzzle. */
  par: number | null;
}

export interface Solution {
  status: "solved";
  count: number;
  lower_bound: number;
  optimal: boolean;
  moves: Move[];
}

export interface Solutions {
  /** It is null if it is `too_large` for 64 bits, or is only known to be `at_least` some number. */
  total: number | null;
  solutions: Solution[];
  summary: string;
  at_least?: number;
  prime_powers?: [number, number][];
  too_large?: boolean;
}

export interface Solved {
  status: "solved";
  count: number;
  /** No answer has fewer moves. */
  lower_bound: number;
  optimal: boolean;
  moves: Move[];
  summary: string;
  /** For a board, the presses of each cell. Backward presses are negative. */
  presses?: States;
}

/** A number from 0, or one of the `symbols`. */
export type State = number | string;

/** Rows of states. `null` is a hole in a start, and any state in a goal. */
export type States = ((number | null)[])[];

/** The parts of an impossible puzzle that may have been copied wrongly. */
export interface Suspects {
  /** Lights, each with another state for it. The likeliest come first. */
  lights: [number, number][];
  /** Whether the puzzle can be solved only once all of these lights are changed. Otherwise any one is enough. */
  needs_all: boolean;
  /** The buttons of a wiring for which one other amount would make it solvable. */
  buttons: number[];
}

/** The search ended with neither a plan nor a proof. */
export interface Unknown {
  status: "unknown";
  lower_bound: number;
  summary: string;
}

/** What a checker makes of an answer. */
export type Verdict = "accepted" | "wrong" | "malformed";

/** A value for each light is a list, or rows if the lights lie on a grid. */
export interface Wired {
  kind: "wired";
  start: State[] | State[][];
  /** Pairs keep names that are numbers in their order. */
  buttons?: Record<string, Reach> | [string, Reach][];
  /** In place of `buttons`: each light turns itself and its neighbours. */
  edges?: [Light, Light][];
  goal?: State | (State | null)[] | ((State | null)[])[];
  lights?: string[] | string[][];
  /** The most presses of each button, both ways together. */
  limit?: number | Record<string, number>;
  /** In place of `buttons`: a row of amounts for each button. The buttons are named 1, 2 and so on. */
  matrix?: number[][];
  modulus?: number | number[] | number[][];
  /** The lights that do not wrap round. */
  stops?: boolean | Light[];
  symbols?: State[];
  /** The buttons that may also be pressed backwards. */
  two_way?: boolean | string[];
}
