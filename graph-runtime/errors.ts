import { distance } from 'fastest-levenshtein';

/** Adds "Did you mean ...?" when one of `known` is close to `name`; else lists them while they are few. */
export function suggest(name: string, known: Iterable<string>): string {
  const names = [...known];
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of names) {
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  if (nearest !== undefined) return ` Did you mean "${nearest}"?`;
  return names.length > 0 && names.length <= 12 ? ` Choose from: ${names.join(', ')}.` : '';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A failure that belongs to one node. Nodes throw plain errors; the runtime adds the path. */
export class NodeError extends Error {
  /** The node's path, such as `subnet/node`. */
  readonly node: string;
  readonly reason: string;

  constructor(node: string, reason: string) {
    super(`${node}: ${reason}`);
    this.node = node;
    this.reason = reason;
  }
}

export class Cancelled extends Error {
  constructor() {
    super('The cook was cancelled.');
  }
}
