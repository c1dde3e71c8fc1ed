/** Turns a graph into React Flow's nodes and edges. One that has not changed stays the same object, and is not drawn again. */
import { type Edge, type Node, type NodeHandle, Position } from '@xyflow/react';
import { useMemo, useRef } from 'react';
import type { Annotation } from '../../../graph-runtime/data/graph.ts';
import { own } from '../../../graph-runtime/data/json.ts';
import type { Scope } from '../../../graph-runtime/document/wiring.ts';
import type { NodeType } from '../../../graph-runtime/node/defineNode.ts';
import { pathOf, useDocument } from '../../state/document.ts';
import { type Box, NODE_WIDTH, portOffset } from './metrics.ts';
import { boxesOf } from './placement.ts';
import { colourOfKinds, type Port, type Run, type Shape, wiringOf } from './shapes.ts';
import { annotationId, nodeId, portId, useNetwork } from './state.ts';

export type NodeData = {
  readonly name: string;
  readonly path: string;
  readonly typeName: string;
  readonly type?: NodeType;
  readonly shape: Shape;
  readonly colour?: string;
  readonly preset?: string;
  readonly displayed: boolean;
  readonly template: boolean;
  readonly bypass: boolean;
};

export type OperatorNode = Node<NodeData, 'operator'>;
export type AnnotationNode = Node<{ readonly name: string; readonly annotation: Annotation }, 'annotation'>;
export type FlowNode = OperatorNode | AnnotationNode;
export type WireEdge = Edge<{ readonly run: Run; readonly colour: string }, 'wire'>;

const PORT_SIZE = 10;

function handlesOf({ inputs, outputs }: Shape): NodeHandle[] {
  const side = (type: NodeHandle['type'], position: Position, edge: number) => (port: Port, row: number) => {
    const [x, y] = [edge - PORT_SIZE / 2, portOffset(row) - PORT_SIZE / 2];
    return { id: portId(port.name), type, position, x, y, width: PORT_SIZE, height: PORT_SIZE };
  };
  return [...inputs.map(side('target', Position.Left, 0)), ...outputs.map(side('source', Position.Right, NODE_WIDTH))];
}

const placedAt = ({ x, y, width, height }: Box) => ({ position: { x, y }, width, height, measured: { width, height } });

/** Gives back what was made for a key last time, for as long as its ingredients are the same. */
function useKeeper() {
  const kept = useRef(new Map<string, { ingredients: readonly unknown[]; value: unknown }>());
  return useMemo(
    () =>
      <Value>(key: string, ingredients: readonly unknown[], make: () => Value): Value => {
        const old = kept.current.get(key);
        if (old?.ingredients.every((ingredient, at) => ingredient === ingredients[at])) return old.value as Value;
        const value = make();
        kept.current.set(key, { ingredients, value });
        return value;
      },
    [],
  );
}

export function useFlowNodes(scope: Scope): FlowNode[] {
  const [keep, keepData, keepOperator] = [useKeeper(), useKeeper(), useKeeper()];
  const selection = useDocument((state) => state.selection);
  const selectedAnnotations = useNetwork((state) => state.annotations);
  const { graph, catalogue } = scope;
  const wiring = wiringOf(scope);
  // Parameters are not among the ingredients, so a slider costs the network nothing.
  return keep('all', [graph.layout, wiring, catalogue, selection, selectedAnnotations], () => {
    const boxes = boxesOf(scope);
    const chosen = new Set(selection);
    const annotations = Object.entries(graph.layout?.annotations ?? {}).map(([name, annotation]) => {
      const [id, selected, isFrame] = [
        annotationId(name),
        selectedAnnotations.includes(name),
        annotation.kind === 'frame',
      ];
      const [[x, y], [width, height]] = [annotation.position, annotation.size];
      return keep(id, [annotation, selected], (): AnnotationNode => {
        // A frame lets the pointer through, so that a box can be dragged inside it.
        const asFrame = { selectable: false, zIndex: -2, style: { pointerEvents: 'none' } } as const;
        const box = placedAt({ x, y, width, height });
        return {
          id,
          type: 'annotation',
          data: { name, annotation },
          selected,
          handles: [],
          zIndex: -1,
          ...box,
          ...(isFrame && asFrame),
        };
      });
    });
    const operators = [...wiring.shapes].map(([name, shape]) => {
      const { type: typeName, preset, bypass = false } = graph.nodes[name];
      const { colour, template = false } = own(graph.layout?.nodes, name) ?? {};
      const displayed = graph.layout?.display === name;
      const type = catalogue.find(typeName);
      const data = keepData(name, [typeName, type, shape, colour, preset, displayed, template, bypass], () => {
        return { name, path: pathOf(name), typeName, type, shape, colour, preset, displayed, template, bypass };
      });
      const [box, selected] = [boxes.get(name) as Box, chosen.has(name)];
      return keepOperator(name, [data, box.x, box.y, selected], (): OperatorNode => {
        const handles = handlesOf(shape);
        return {
          id: nodeId(name),
          type: 'operator',
          data,
          selected,
          handles,
          zIndex: selected ? 2 : 1,
          ...placedAt(box),
        };
      });
    });
    return [...annotations, ...operators];
  });
}

/** Puts what is being dragged where the hand has it. */
export function useCarried(nodes: FlowNode[]): FlowNode[] {
  const carried = useNetwork((state) => state.carried);
  return useMemo(() => {
    if (!carried) return nodes;
    return nodes.map((node) => {
      const corner = carried.get(node.id);
      return corner ? { ...node, position: { x: corner[0], y: corner[1] } } : node;
    });
  }, [nodes, carried]);
}

export function useFlowEdges(scope: Scope): WireEdge[] {
  const keep = useKeeper();
  const { runs } = wiringOf(scope);
  const selection = useNetwork((state) => state.wires);
  const insertOn = useNetwork((state) => state.insertOn);
  return useMemo(() => {
    const chosen = new Set(selection);
    return runs.map((run) => {
      const { id, source, target, port, output } = run;
      const [selected, className, colour] = [
        chosen.has(id),
        id === insertOn ? 'insert-on' : undefined,
        colourOfKinds(output.kinds),
      ];
      return keep(id, [selected, className, colour, output.name], (): WireEdge => {
        const ends = {
          source: nodeId(source),
          sourceHandle: portId(output.name),
          target: nodeId(target),
          targetHandle: portId(port),
        };
        const ariaLabel = `Wire from ${run.wire} to ${target}.${port}`;
        return {
          id,
          type: 'wire',
          ...ends,
          ariaLabel,
          selected,
          className,
          reconnectable: 'target',
          data: { run, colour },
        };
      });
    });
  }, [runs, selection, insertOn, keep]);
}
