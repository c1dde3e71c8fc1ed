import type { Json } from '../data/json.ts';

export interface Peer {
  readonly node: string;
  /** Those that are known. An input file is still its path. */
  readonly params: Readonly<Record<string, Json>>;
  /** All its parameters are known. */
  readonly isValid: boolean;
  /** Some input of it has a wire. */
  readonly wired: boolean;
}

/** Where a node stands, as far as that is known without planning it. */
export interface Site {
  /** The node's path, such as `subnet/node`. */
  readonly node: string;
  /** Absent for a graph that was built in code or never saved. */
  readonly graphFile: string | undefined;
  /** The graph's folder, and the folder that output files are relative to. */
  readonly folder: string;
  readonly out: string;
  /** The folder that the user has given a name, in their settings or the environment. */
  root(name: string): string | undefined;
  /** The value that a name has in an expression on this node: a graph parameter, or a loop's `step`. */
  variable(name: string): Json | undefined;
  /** Whether that name is a loop's own `step`, `index` or `count`, and not a parameter. */
  isCounter(name: string): boolean;
  /** The other nodes of this type, anywhere in the graph, with those of their parameters that are known. */
  peers(): Peer[];
  /** Every node of a type, anywhere in the graph, in the order of the file. */
  nodesOfType(type: string): Peer[];
}
