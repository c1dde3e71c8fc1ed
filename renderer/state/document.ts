/**
 * The open graph, where the user is in it, and its history. Documents are immutable and share what an edit left
 * alone, so a step of history is simply the document as it was.
 */
import { create } from 'zustand';
import { withBuiltInGraphs } from '../../graph-runtime/document/builtIn.ts';
import { graphAt, sameJson, updateGraphAt } from '../../graph-runtime/document/nesting.ts';
import { FORMAT_VERSION, type Graph, own, type TalusDocument } from '../../graph-runtime/document/types.ts';
import { messageOf } from '../../graph-runtime/errors.ts';
import { getCatalogue } from './engine.ts';
import { toast } from './toasts.ts';

interface Moment {
  readonly document: TalusDocument;
  /** The subnets that the user has entered, outermost first. */
  readonly path: readonly string[];
  /** Names in the current graph. The last is the one that the panels show. */
  readonly selection: readonly string[];
}

interface Step extends Moment {
  readonly label: string;
}

export interface Origin {
  /** Unset while the graph is untitled. */
  readonly file?: string;
  /** What the graph's files are read relative to. */
  readonly folder: string;
  /** The document as it is on disk. Unset when the disk does not have it. */
  readonly saved?: TalusDocument;
  readonly stamp?: string;
}

export interface DocumentState extends Moment, Origin {
  /** Rises whenever another document is opened: the time for a panel to frame its contents afresh. */
  readonly opened: number;
  /** A new object each time that a node of the current graph should be brought into view. */
  readonly revealed?: { readonly name: string };
  /** The step to show, by the path of a loop node. */
  readonly steps: Readonly<Record<string, number>>;
  readonly past: readonly Step[];
  readonly future: readonly Step[];
  /** How things stood when the gesture in progress began. */
  readonly gesture?: Step;
}

export interface Gesture {
  /** Edits the current graph, unless the gesture is over or was abandoned. */
  edit(change: (graph: Graph) => Graph): boolean;
  /** False once it has ended, or Escape has abandoned it. */
  isActive(): boolean;
  end(): void;
  cancel(): void;
}

const LONGEST_HISTORY = 1000;

export const EMPTY_DOCUMENT: TalusDocument = { talus: FORMAT_VERSION, nodes: {} };

const FRESH = { path: [], selection: [], steps: {}, past: [], future: [], gesture: undefined, revealed: undefined };

export const useDocument = create<DocumentState>(() => ({
  ...FRESH,
  document: EMPTY_DOCUMENT,
  saved: EMPTY_DOCUMENT,
  folder: '',
  opened: 0,
}));

const { getState, setState } = useDocument;

export const currentGraph = (state: Moment = getState()): Graph => graphAt(state.document, state.path) as Graph;
export const isDirty = (state: DocumentState = getState()): boolean => state.document !== state.saved;

/** The path by which the engine knows a node of the current graph, such as `subnet/node`. */
export const pathOf = (name: string, state: Moment = getState()): string => [...state.path, name].join('/');

export function loadDocument(read: TalusDocument, origin: Origin): void {
  const document = withBuiltInGraphs(read, getCatalogue());
  const onDisk = origin.saved === read && { saved: document };
  const unsaved = { file: undefined, saved: undefined, stamp: undefined };
  setState({ ...FRESH, ...unsaved, ...origin, ...onDisk, document, opened: getState().opened + 1 });
}

/** Drops from the path and the selection whatever the document no longer has. */
function settle({ document, path, selection }: Moment): Moment {
  const graph = graphAt(document, path);
  if (!graph) return settle({ document, path: path.slice(0, -1), selection: [] });
  const kept = selection.filter((name) => own(graph.nodes, name));
  return { document, path, selection: kept.length === selection.length ? selection : kept };
}

function stepNow(label: string): Step {
  const { document, path, selection } = getState();
  return { label, document, path, selection };
}

function tellOfBrokenLinks({ document: before, path }: Moment, after: TalusDocument): void {
  for (const [depth, name] of path.entries()) {
    const [was, is] = [before, after].map((root) => own(graphAt(root, path.slice(0, depth))?.nodes, name));
    if (was?.preset !== undefined && is && is.preset === undefined) {
      toast(`${name} is now a copy, and no longer follows the preset ${was.preset}.`);
    }
    if (was?.graph?.builtIn && is && !is.graph?.builtIn) {
      toast(`${name} now has its own copy of the ${is.type} network, which is saved with the graph.`);
    }
  }
}

const recording = (step: Step) => ({ past: [...getState().past, step].slice(-LONGEST_HISTORY), future: [] });

/**
 * Edits the whole document, as one undo step or as part of the gesture in progress. An edit that throws is refused:
 * the user is told why, nothing changes, and the result is false.
 */
export function editDocument(label: string, change: (document: TalusDocument) => TalusDocument): boolean {
  const before = stepNow(label);
  let document: TalusDocument;
  try {
    document = withBuiltInGraphs(change(before.document), getCatalogue());
  } catch (error) {
    toast(messageOf(error), { tone: 'error' });
    return false;
  }
  if (document === before.document) return true;
  tellOfBrokenLinks(before, document);
  if (getState().gesture) setState(settle({ ...before, document }));
  else if (!sameJson(document, before.document)) setState({ ...settle({ ...before, document }), ...recording(before) });
  return true;
}

/** As `editDocument`, for the graph at `path`: by default the one that the user is in. */
export function edit(label: string, change: (graph: Graph) => Graph, path = getState().path): boolean {
  return editDocument(label, (document) => {
    const graph = updateGraphAt(document, path, change);
    if (graph === document) return document;
    return { ...document, parameters: graph.parameters, nodes: graph.nodes, layout: graph.layout };
  });
}

/** Every edit until `end` becomes one undo step. Escape, anywhere, abandons them all. */
export function beginGesture(label: string): Gesture {
  endGesture();
  const gesture = stepNow(label);
  setState({ gesture });
  const isActive = () => getState().gesture === gesture;
  return {
    isActive,
    edit: (change) => isActive() && edit(label, change),
    end: () => isActive() && endGesture(),
    cancel: () => isActive() && cancelGesture(),
  };
}

export function endGesture(): void {
  const { gesture, document } = getState();
  if (!gesture) return;
  if (sameJson(gesture.document, document)) setState({ gesture: undefined, document: gesture.document });
  else setState({ gesture: undefined, ...recording(gesture) });
}

export function cancelGesture(): void {
  const { gesture } = getState();
  if (gesture) setState({ ...settle(gesture), gesture: undefined });
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  endGesture();
  const state = getState();
  const step = state[from].at(-1);
  if (!step) return;
  setState({ ...settle(step), [from]: state[from].slice(0, -1), [to]: [...state[to], stepNow(step.label)] });
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');

export function select(selection: readonly string[]): void {
  if (!sameJson(selection, getState().selection)) setState(settle({ ...getState(), selection }));
}

/** Enters the subnet at `path`; `[]` is the top. */
export function goTo(path: readonly string[], selection: readonly string[] = []): void {
  setState(settle({ document: getState().document, path, selection }));
}

/** Goes to a node, however deep, selects it and asks the network to show it. */
export function revealNode(nodePath: string): void {
  const path = nodePath.split('/');
  const name = path.pop() as string;
  goTo(sameJson(path, getState().path) ? getState().path : path, [name]);
  setState({ revealed: { name } });
}

/** Shows one step of a loop node; undefined shows its last. */
export function setStep(nodePath: string, step: number | undefined): void {
  const others = Object.entries(getState().steps).filter(([path]) => path !== nodePath);
  setState({ steps: Object.fromEntries(step === undefined ? others : [...others, [nodePath, step]]) });
}
