// The front end's own types. Those of requests and states are generated from Python, into protocol.d.ts.
import type { Answer, Request } from "./protocol";

export type * from "./protocol";

/** A state as it arrives, in one language. A `restored` one takes the place of the last after a reconnect. */
export type Shown<State> = State & { lang: string; restored?: boolean };

/** `busy`: Python is at work, and an answer is overdue. `slow`: the same, for long. `lost` is final. */
export type ConnectionStatus = "up" | "busy" | "slow" | "silent" | "lost";

/** The connection to Python, which is the same for every host. */
export interface Connection {
  /** Sends a request. The promise always resolves, with an empty answer if the request or its answer was lost. */
  ask(request: Request, revision?: number): Promise<Answer>;
  readonly status: ConnectionStatus;
  /** Calls the listener when the status changes. Returns a function that removes it. */
  watch(listener: () => void): () => void;
}

/** A screen on the page. It is given each state of its kind, until it is closed. */
export interface Mounted<State> {
  receive(state: Shown<State>): void;
  answered?(answer: Answer): void;
  /** After a reconnect, restores the new screen to what the page shows. */
  restore?(): void;
  /** Called when Python has given the page items to store. */
  stored?(): void;
  close?(): void;
}

export type Child = Node | string | number | false | null | undefined;
export type Children = Child | Children[];
