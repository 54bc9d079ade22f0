/** One stay on a screen. `signal` aborts when the player leaves it. */
interface Visit {
  /** The game's or challenge's id in the address, if any. */
  id: string;
  /** The address's fragment, without the `#`. */
  part: string;
  signal: AbortSignal;
}

/** Something that redraws itself from each new view of a game. */
interface Live {
  node: HTMLElement;
  update(view: View): void;
}

/** A row to draw. Without a `state` it has been played. */
interface Line {
  word: string | null;
  marks: string | null;
  state?: "pending" | "typing";
}

type Child = Node | string | false | null | undefined | Child[];

/** The view that a push of this type carries, in the field of the same name. */
type Pushed<Kind extends string> = Extract<Message, { type: Kind } & Record<Kind, unknown>>[Kind];
