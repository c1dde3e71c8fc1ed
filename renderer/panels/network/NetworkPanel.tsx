import {
  Background,
  MiniMap,
  ReactFlow,
  type ReactFlowProps,
  ReactFlowProvider,
  SelectionMode,
  useReactFlow,
  useReactFlowStoreApi,
  useViewportStore,
  type Viewport,
} from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import { memo, useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { addCommands } from '../../commands/registry.ts';
import { useDocument } from '../../state/document.ts';
import { useSetting } from '../../state/settings.ts';
import { useScope } from '../../state/site.ts';
import { AnnotationView } from './AnnotationView.tsx';
import { networkCommands, offerNodes } from './commands.ts';
import { familyStyle } from './families.ts';
import { type FlowNode, useCarried, useFlowEdges, useFlowNodes, type WireEdge } from './flowElements.ts';
import { Knife } from './Knife.tsx';
import { NetworkToolbar } from './NetworkToolbar.tsx';
import './network.css';
import './nodes.css';
import { DRAGGING, easeDrag } from './dragging.ts';
import { OperatorView } from './OperatorView.tsx';
import { Popups } from './Popups.tsx';
import { POINTING } from './pointing.ts';
import { NOTHING_PICKED, useNetwork } from './state.ts';
import { useConnecting } from './useConnecting.ts';
import { usePasting } from './usePasting.ts';
import { LEAST_ZOOM, MINIMAP_SIZE, READABLE_ZOOM, useView, viewportAfterResize, viewportFor } from './useView.ts';
import { LooseWire, Wire } from './Wire.tsx';

/** The keys belong to the command registry, so React Flow's own are off. */
const SETTINGS: ReactFlowProps<FlowNode, WireEdge> = {
  nodeTypes: { operator: OperatorView, annotation: AnnotationView },
  edgeTypes: { wire: Wire },
  connectionLineComponent: LooseWire,
  connectOnClick: false,
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: ['Shift', 'Control', 'Meta'],
  disableKeyboardA11y: true,
  nodesFocusable: false,
  edgesFocusable: false,
  selectionOnDrag: true,
  selectionMode: SelectionMode.Partial,
  panOnDrag: [1, 2],
  zoomOnDoubleClick: false,
  zIndexMode: 'manual',
  minZoom: LEAST_ZOOM,
  maxZoom: 2.5,
  onlyRenderVisibleElements: true,
  proOptions: { hideAttribution: true },
};

const minimapColour = (node: FlowNode): string =>
  node.type === 'operator' ? (node.data.colour ?? familyStyle(node.data.type?.family).colour) : 'var(--surface-hover)';

/** Where the user was in each graph of the open document. */
const viewports = new Map<string, Viewport>();
let lastRevealed: object | undefined;

interface FlowProps {
  readonly nodes: FlowNode[];
  readonly edges: WireEdge[];
  readonly start: Viewport;
  readonly place: string;
}

const MINIMAP = (
  <MiniMap
    pannable
    zoomable
    style={MINIMAP_SIZE}
    {...MINIMAP_SIZE}
    nodeColor={minimapColour}
    nodeBorderRadius={12}
    ariaLabel="Minimap"
  />
);
const DOTS = <Background gap={20} size={1.2} />;

/** Kept apart from the document, so that an edit of a parameter draws nothing here. */
const Flow = memo(({ nodes, edges, start, place }: FlowProps) => {
  const flow = useReactFlow();
  const isFar = useViewportStore(({ transform }) => transform[2] < READABLE_ZOOM);
  const handlers = { ...POINTING, ...DRAGGING, ...useConnecting() };
  const placed = useCarried(nodes);
  const showsMinimap = useSetting('network.minimap', true);
  const onMoveEnd = useCallback(
    (event: unknown) => (event || viewports.has(place)) && viewports.set(place, flow.getViewport()),
    [place, flow],
  );
  return (
    <ReactFlow nodes={placed} edges={edges} defaultViewport={start} onMoveEnd={onMoveEnd} {...SETTINGS} {...handlers}>
      {!isFar && DOTS}
      {showsMinimap && nodes.length > 0 && MINIMAP}
    </ReactFlow>
  );
});

function Canvas({ place }: { place: string }) {
  const canvas = useRef<HTMLElement>(null);
  const scope = useScope();
  const flow = useReactFlow();
  const store = useReactFlowStoreApi();
  const view = useView(canvas);
  const [start, setStart] = useState<Viewport>();
  const isFar = useViewportStore(({ transform }) => transform[2] < READABLE_ZOOM);
  const nodes = useFlowNodes(scope);
  const edges = useFlowEdges(scope);
  const revealed = useDocument((state) => state.revealed);
  const cutting = useNetwork((state) => state.cutting);

  usePasting(view);
  // Both at once, or a key that is pressed straight after going into a subnet would be lost.
  useLayoutEffect(() => addCommands(networkCommands(view)), [view]);
  useLayoutEffect(() => useNetwork.setState(NOTHING_PICKED), []);
  useEffect(() => {
    // The dock sizes its panels over the first frames. The graph stays framed until the user touches the panel.
    let size: DOMRectReadOnly | undefined;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === 0 || contentRect.height === 0) return;
      setStart((first) => first ?? viewports.get(place) ?? viewportFor(contentRect));
      if (!viewports.has(place)) flow.setViewport(viewportFor(contentRect));
      else if (size) flow.setViewport(viewportAfterResize(flow.getViewport(), size, contentRect));
      size = contentRect;
    });
    observer.observe(canvas.current as HTMLElement);
    return () => observer.disconnect();
  }, [place, flow]);
  useEffect(() => {
    if (!revealed || revealed === lastRevealed || !flow.viewportInitialized) return;
    lastRevealed = revealed;
    view.keepInView(revealed.name);
  }, [revealed, view, flow]);
  const remember = () => viewports.set(place, flow.getViewport());

  return (
    <>
      <section
        ref={canvas}
        aria-label="Nodes"
        className={`network ${isFar ? 'network-far' : ''}`}
        onPointerMove={(event) => {
          view.setPointer({ x: event.clientX, y: event.clientY });
          easeDrag(event, store);
        }}
        onPointerLeave={(event) => {
          view.setPointer(undefined);
          easeDrag(event, store);
        }}
        onPointerDownCapture={({ target, currentTarget }) => {
          remember();
          if (!(target instanceof HTMLTextAreaElement))
            currentTarget.closest<HTMLElement>('[data-panel]')?.focus({ focusVisible: false });
        }}
        onDoubleClick={({ target }) => (target as Element).matches('.react-flow__pane') && offerNodes(view)}
      >
        {start && <Flow {...{ nodes, edges, start, place }} />}
        {nodes.length === 0 && <p className="network-hint">Press Tab to add a node</p>}
        {cutting && <Knife />}
      </section>
      <Popups view={view} />
    </>
  );
}

export function NetworkPanel() {
  const place = useDocument(({ opened, path }) => [opened, ...path].join('/'));
  return (
    <>
      <NetworkToolbar />
      <ReactFlowProvider key={place}>
        <Canvas place={place} />
      </ReactFlowProvider>
    </>
  );
}
