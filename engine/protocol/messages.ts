/** The envelopes. Errors travel as values, so that a node's failure still names its node on the other side. */
import { Cancelled, messageOf, NodeError } from '../../graph-runtime/errors.ts';

export interface Failure {
  readonly message: string;
  readonly node?: string;
  readonly cancelled?: boolean;
}

export type Outcome = { readonly value: unknown } | { readonly failure: Failure };

export interface CallMessage {
  readonly id: number;
  readonly name: string;
  readonly argument: unknown;
}

export type EngineMessage = ({ readonly id: number } & Outcome) | { readonly event: string; readonly data: unknown };

export function toFailure(error: unknown): Failure {
  if (error instanceof NodeError) return { message: error.reason, node: error.node };
  return { message: messageOf(error), cancelled: error instanceof Cancelled };
}

export function fromFailure({ message, node, cancelled }: Failure): Error {
  if (cancelled) return new Cancelled();
  return node === undefined ? new Error(message) : new NodeError(node, message);
}
