/** What the network panel remembers that is not part of the document. */
import { create } from 'zustand';
import type { Graph } from '../../../graph-runtime/data/graph.ts';
import type { Site } from '../../../graph-runtime/document/edits/site.ts';
import { scopeOf } from '../../../graph-runtime/document/edits/site.ts';
import { updateGraphAt } from '../../../graph-runtime/document/nesting.ts';
import type { Link, Scope } from '../../../graph-runtime/document/wiring.ts';
import type { Vector2 } from '../../../graph-runtime/maths/vector.ts';
import type { MenuItem } from '../../controls/Menu.tsx';
import { edit, select } from '../../state/document.ts';
import { currentScope, editSite } from '../../state/site.ts';
import { pinned } from './placement.ts';

/** A point in the window. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** What a new node is to be wired to: an output, an input, or both ends of a wire. */
export type Attachment = Partial<Link>;

export type Popup = { readonly at: Spot } & (
  | { readonly kind: 'add'; readonly attach: Attachment; readonly position: Vector2 }
  | { readonly kind: 'menu'; readonly items: readonly MenuItem[] }
  | { readonly kind: 'wire' | 'colour' }
);

interface NetworkState {
  /** The selected frames and notes, by name, and the selected wires, by id. */
  readonly annotations: readonly string[];
  readonly wires: readonly string[];
  /** The flow id of the node, frame or note whose text is being typed. */
  readonly renaming?: string;
  /** Where in that text the typing goes on. */
  readonly caret?: number;
  /** Where the dragged nodes, frames and notes are, by flow id. The document learns of it at the drop. */
  readonly carried?: ReadonlyMap<string, Vector2>;
  /** The wire that the dragged node would be put on. */
  readonly insertOn?: string;
  readonly cutting: boolean;
  readonly popup?: Popup;
}

export const NOTHING_PICKED = {
  annotations: [],
  wires: [],
  renaming: undefined,
  carried: undefined,
  insertOn: undefined,
  popup: undefined,
  cutting: false,
};

export const useNetwork = create<NetworkState>(() => NOTHING_PICKED);

export const showPopup = (popup: Popup | undefined): void => useNetwork.setState({ popup });

export function selectOnly(nodes: readonly string[], annotations: readonly string[] = []): void {
  select(nodes);
  useNetwork.setState({ annotations, wires: [] });
}

/** Edits the current graph, with all its nodes held where they are. */
export function editNetwork(label: string, change: (scope: Scope) => Graph): boolean {
  return edit(label, (graph) => {
    const scope = currentScope();
    const held = pinned(scope);
    const changed = change({ ...scope, graph: held });
    return changed === held ? graph : changed;
  });
}

export const pinnedSite = (site: Site): Site => ({
  ...site,
  root: updateGraphAt(site.root, site.path, () => pinned(scopeOf(site))),
});

/** As `editNetwork`, for an edit that gives a new root and the nodes to select. */
export function restructure(label: string, change: (site: Site) => { root: Graph; names: readonly string[] }): boolean {
  let made: readonly string[] = [];
  const done = editSite(label, (site) => {
    const { root, names } = change(pinnedSite(site));
    made = names;
    return root;
  });
  if (done) selectOnly(made);
  return done;
}

/** React Flow puts ids into selectors, so users' names are escaped. */
export const nodeId = (name: string): string => `node:${encodeURIComponent(name)}`;
export const annotationId = (name: string): string => `annotation:${encodeURIComponent(name)}`;
export const isNodeId = (id: string): boolean => id.startsWith('node:');
export const nameOfId = (id: string): string => decodeURIComponent(id.slice(id.indexOf(':') + 1));
export const portId = (name: string): string => `port:${encodeURIComponent(name)}`;
