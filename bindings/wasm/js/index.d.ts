/** What a position or a turn is worth to the player to move. */
export interface Value {
  result: "win" | "draw" | "loss";
  /** A pocket file has no depths, so this is `null` unless the game ends at once. */
  plies: number | null;
}

export interface Turn extends Value {
  /** Such as `d6`, `d6-d5` or `g7xf4`. */
  move: string;
  /** What it does, in players' words. */
  notes: string[];
}

export interface Analysis extends Value {
  /** In the notation of merels, such as `a7,d7 d6,f4 7 7 w`. */
  position: string;
  /** Sanmill's, or `null` on the board of 16 points. */
  fen: string | null;
  side: "white" | "black";
  /** The men that the side to move has yet to remove. */
  removals: number;
  /** Every way to finish the turn, the best first. The first wins a won game in the end. */
  moves: Turn[];
}

/** A position in any notation, or turns from one, which is by default the start. */
export type Where = string | { position?: string; moves?: string };

export type Level = "random" | "easy" | "medium" | "hard" | "expert" | "perfect";

export interface Options {
  signal?: AbortSignal;
}

/** Bytes that lie anywhere. */
export interface Reader {
  size: number;
  /** The bytes from `start` up to `end`, which is not included. */
  read(start: number, end: number): Promise<Uint8Array>;
}

/**
 * A pocket file: its address, those of its parts in order, or its bytes. In Node, a string that does not begin with
 * `http:` or `https:` is a path.
 */
export type Source = string | URL | (string | URL)[] | Blob | Uint8Array | ArrayBuffer | Reader;

/** An open pocket file. A fault of any kind rejects with an `Error` that names the cause, and is never a draw. */
export interface Pocket {
  /** The game and its rules, such as `nine --no-flying`. */
  readonly game: string;
  /** The value of a position in any notation. */
  probe(position: string, options?: Options): Promise<Value>;
  /** The same for many, whose bytes are fetched together. */
  probeAll(positions: string[], options?: Options): Promise<Value[]>;
  analyse(where?: Where, options?: Options): Promise<Analysis>;
  /** Perfect play: to the end of a win or loss, and in a draw until a position comes back or 100 plies have passed. */
  line(where?: Where, options?: Options): Promise<Turn[]>;
  /**
   * The turn of a player of this level, by default `perfect`. With `traps` it takes the draw in which an opponent is
   * likeliest to err. That reads many times as much, so it is the default only for a file that is not on a web host.
   */
  choose(where?: Where, options?: Options & { level?: Level; seed?: number; traps?: boolean }): Promise<string>;
  /** The position, as SVG. */
  diagram(where?: Where): Promise<string>;
}

/** Opens a pocket file, and reads only the parts that it needs. `module` is for a bundler that moves `merels.wasm`. */
export function openPocket(source: Source, options?: { module?: WebAssembly.Module }): Promise<Pocket>;
