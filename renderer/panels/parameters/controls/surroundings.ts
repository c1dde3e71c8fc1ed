/** What the controls of one node may know beyond their own value. */

import { createContext, useContext } from 'react';
import { copiesAsPoints } from '../../../../graph-runtime/data/copies.ts';
import { edgeGroupNames } from '../../../../graph-runtime/data/edgeGroups.ts';
import { DOMAINS } from '../../../../graph-runtime/data/geometry.ts';
import type { GraphNode } from '../../../../graph-runtime/data/graph.ts';
import { own } from '../../../../graph-runtime/data/json.ts';
import { portsIn } from '../../../../graph-runtime/document/edits/wires.ts';
import { wiresOf } from '../../../../graph-runtime/document/wiring.ts';
import type { NodeType } from '../../../../graph-runtime/node/defineNode.ts';
import type { KnownAttribute } from '../../../controls/code/surroundings.ts';
import { currentGraph, pathOf, useDocument } from '../../../state/document.ts';
import { getCatalogue, useCatalogue } from '../../../state/engine.ts';
import type { RemoteResult } from '../../../state/remoteCook.ts';
import { useResult } from '../../../state/useResult.ts';

/** The name of the node whose parameters are shown. It is empty for a graph's own. */
export const ShownNode = createContext('');

/** Something of that node. A control is drawn again only when what it takes changes. */
export function useShownNode<Taken>(take: (node: GraphNode, type?: NodeType) => Taken): Taken | undefined {
  const [name, catalogue] = [useContext(ShownNode), useCatalogue()];
  return useDocument((state) => {
    const node = own(currentGraph(state).nodes, name);
    return node && take(node, catalogue.find(node.type));
  });
}

export interface InputNames {
  /** Attributes, or the layers of a field. */
  readonly attributes: readonly KnownAttribute[];
  readonly groups: readonly string[];
}

async function readNames(result: RemoteResult, signal: AbortSignal, ofCopies = false): Promise<InputNames> {
  if (result.kind !== 'geometry') {
    return { attributes: result.layers.map((name) => ({ name, type: 'float', domain: 'sample' })), groups: [] };
  }
  const geometry = await result.read(signal);
  const { attributes, groups } = ofCopies ? copiesAsPoints(geometry) : geometry;
  const named = DOMAINS.flatMap((domain) =>
    [...attributes[domain]].map(([name, each]) => ({
      name,
      type: each.type,
      holds: each.type === 'string' ? each.holds : undefined,
      domain,
    })),
  );
  return {
    attributes: [{ name: 'P', type: 'vector3', domain: 'point' }, ...named],
    groups: [...groups.point.keys(), ...groups.primitive.keys(), ...edgeGroupNames(geometry)],
  };
}

const readNamesOfCopies = (result: RemoteResult, signal: AbortSignal) => readNames(result, signal, true);

type Ports = readonly (string | number | undefined)[];

/** What feeds one of the node's inputs: the first wired one among `ports`, where a number counts from 0. */
export function useInputPath(ports: Ports): string | undefined {
  return useShownNode((node) => {
    const declared = Object.keys(portsIn(node, getCatalogue()).inputs);
    const [wire] = ports.flatMap((port) => wiresOf(node, (typeof port === 'number' ? declared[port] : port) ?? ''));
    return wire === undefined ? undefined : pathOf(wire);
  });
}

export function useInputNames(ports: Ports, wanted = true, ofCopies = false): InputNames | undefined {
  const path = useInputPath(ports);
  return useResult(wanted ? path : undefined, ofCopies ? readNamesOfCopies : readNames).value;
}
