/** The server puts this before the script. */
declare const CATALOGUE: {
  entries: Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>;
  languages: Record<string, string>;
};

interface Window {
  /** The requests that boot.js has sent while the script was on its way. */
  askedEarly?: Map<string, Promise<Response>>;
}

// tsconfig.json has the language of Safari 15.0. These are newer, and browser/older.js supplies them.
interface ReadonlyArray<T> {
  at(index: number): T | undefined;
}
interface Array<T> {
  at(index: number): T | undefined;
  findLastIndex(test: (item: T) => unknown): number;
  toReversed(): T[];
  toSorted(compare: (a: T, b: T) => number): T[];
  with(index: number, item: T): T[];
}
interface ObjectConstructor {
  hasOwn(object: object, key: string): boolean;
}

/** One stay on a screen. `signal` aborts when the player leaves it. */
interface Visit {
  /** The game's or challenge's id in the address, if any. */
  id: string;
  /** The address's fragment, without the `#`. */
  part: string;
  signal: AbortSignal;
}

/** Something that redraws itself from each new view, of a game unless it says otherwise. */
interface Live<State = View> {
  node: HTMLElement;
  update(view: State): void;
}

/** A match and its rounds, as far as their views have arrived. */
interface Scene {
  match: MatchView;
  /** The game that `match.game` names. */
  round: View | null;
  /** The latest round that was seen finished. */
  last: View | null;
  /** Whether the line has dropped since the match's view came. */
  offline?: boolean;
}

/** What has a lobby: a race or a match. */
type Room = View | MatchView;

/** Somebody in a room. Only a match tells the rest of a `Standing`. */
type Member = Pick<PlayerView, "id" | "name" | "bot" | "ready" | "online" | "wins"> &
  Partial<Pick<Standing, "away" | "left" | "kicked" | "out" | "out_because" | "team" | "resident">>;

/** What a lobby's pieces are drawn from: a match's scene, or a race that is part of no match. */
type Stage = Scene | { match: null; round: View };

/** Sends the command of a control's name for its room, with these fields, until it is answered. */
type Send = (fields?: object) => Promise<Message>;

/** The controls of one place on the screen, by action. Some stand beside a rival's `row`. */
type Place<R> = Record<string, (room: R, command: Send, row?: Member) => Child>;

/** What a match puts around one of its rounds. */
interface Frame {
  title: string;
  /** Which words it is played with, as `wordsOf` says it. */
  words?: string;
  /** Stands below the top bar. */
  banner: Child;
  /** Takes the place of the next steps, once the player's board has closed. */
  after: Child;
}

/** A game or a challenge, as far as it tells which words it is played with. */
interface Worded {
  settings: Settings;
  dictionary_hash?: string;
}

/** Anything that may give an answer away. */
interface Revealed {
  answer?: string | null;
  answer_spelling?: string | null;
}

/** A row to draw. Without a `state` it has been played. */
interface Line {
  word: string | null;
  marks: string | null;
  state?: "pending" | "typing" | "held";
  /** The tile that takes the next letter. */
  cursor?: number;
}

type Child = Node | string | false | null | undefined | Child[];

/** The view that a push of this type carries, in the field of the same name. */
type Pushed<Kind extends string> = Extract<Message, { type: Kind } & Record<Kind, unknown>>[Kind];
