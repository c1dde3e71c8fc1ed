import { nodeAt } from '../inspect/inspected.ts';
import { currentGraph, type DocumentState, pathOf } from '../state/document.ts';

const LOOP_TYPES = ['solver', 'forEach'];

/**
 * The path of the loop on the timeline: the selected one, the innermost that the user is in, or else the first of the
 * current graph. With the last, selecting a node never makes the timeline appear and move the panels under the hand.
 */
export function loopOf(state: DocumentState): string | undefined {
  const here = (names: readonly string[]) => names.map((name) => pathOf(name, state));
  const around = state.path.map((_, depth) => state.path.slice(0, depth + 1).join('/'));
  const isLoop = (path: string) => {
    const node = nodeAt(state.document, path);
    return node !== undefined && !node.bypass && LOOP_TYPES.includes(node.type);
  };
  const { nodes } = currentGraph(state);
  const others = Object.keys(nodes).filter((name) => LOOP_TYPES.includes(nodes[name].type));
  return [...around, ...here(state.selection)].findLast(isLoop) ?? here(others).find(isLoop);
}
