/**
 * The open graph, where the user is in it, and its history. Documents are immutable and share what an edit left
 * alone, so a step of history is simply the document as it was.
 *
 * Text that is being typed is held here too. It counts as a change at once, and `documentAsTyped` includes it, but it
 * is applied only when the typing is finished: half a number is never cooked, and a spell of typing is one step.
 */
import { create } from 'zustand';
import { FORMAT_VERSION, type Graph, type TalusDocument } from '../../graph-runtime/data/graph.ts';
import { own } from '../../graph-runtime/data/json.ts';
import { withBuiltInGraphs } from '../../graph-runtime/document/builtIn.ts';
import { graphAt, sameJson, updateGraphAt } from '../../graph-runtime/document/nesting.ts';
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

export interface Typing {
  /** Tells one field from another. */
  readonly field: string;
  readonly text: string;
  /** Set for a field that only steers a view, and makes no edit. */
  readonly viewOnly?: boolean;
  /** Makes the edit that the text stands for, or throws the reason why there is none. */
  apply(): void;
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
  readonly typing?: Typing;
  /** The file has gone from the disk since it was opened or saved. */
  readonly fileIsGone: boolean;
}

export interface Gesture {
  /** Edits the current graph, unless the gesture is over or was abandoned. */
  edit(change: (graph: Graph) => Graph): boolean;
  /** False once it has ended, or Escape has abandoned it. */
  isActive(): boolean;
  end(): void;
}

const LONGEST_HISTORY = 1000;

export const EMPTY_DOCUMENT: TalusDocument = { talus: FORMAT_VERSION, nodes: {} };

const FRESH = {
  path: [],
  selection: [],
  steps: {},
  past: [],
  future: [],
  gesture: undefined,
  typing: undefined,
  revealed: undefined,
  fileIsGone: false,
};

export const useDocument = create<DocumentState>(() => ({
  ...FRESH,
  document: EMPTY_DOCUMENT,
  saved: EMPTY_DOCUMENT,
  folder: '',
  opened: 0,
}));

const { getState, setState } = useDocument;

export const currentGraph = (state: Moment = getState()): Graph => graphAt(state.document, state.path) as Graph;

export function isDirty({ document, saved, typing, fileIsGone }: DocumentState = getState()): boolean {
  return document !== saved || fileIsGone || (typing !== undefined && !typing.viewOnly);
}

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

let isFinishing = false;
/** While it is set, edits go here and leave the open document alone. */
let trial: { document: TalusDocument } | undefined;

/** Whether the edit in hand is only being tried out, so that nothing else may follow from it. */
export const isTrial = (): boolean => trial !== undefined;

/** The document as it would be if the typing were finished. Text that would be refused is left out. */
export function documentAsTyped(): TalusDocument {
  const { document, typing } = getState();
  if (!typing || typing.viewOnly) return document;
  trial = { document };
  try {
    typing.apply();
    return trial.document;
  } catch {
    return document;
  } finally {
    trial = undefined;
  }
}

export function holdTyping(typing: Typing): void {
  if (getState().typing?.field !== typing.field) finishTyping();
  setState({ typing });
}

export const abandonTyping = (): void => setState({ typing: undefined });

/** Applies what has been typed, or tells why it is refused. Whatever else the user does comes after this. */
export function finishTyping(): void {
  const { typing } = getState();
  if (!typing || trial || isFinishing) return;
  isFinishing = true;
  try {
    typing.apply();
  } catch (error) {
    toast(messageOf(error), { tone: 'error' });
  } finally {
    isFinishing = false;
    // Only afterwards, or the graph would count as saved in between, and lose its draft.
    abandonTyping();
  }
}

/**
 * Edits the whole document, as one undo step or as part of the gesture in progress. An edit that throws is refused:
 * the user is told why, nothing changes, and the result is false. It is false in a trial too.
 */
export function editDocument(label: string, change: (document: TalusDocument) => TalusDocument): boolean {
  if (trial) {
    trial.document = change(trial.document);
    return false;
  }
  finishTyping();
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

let closingEdit: ((graph: Graph) => Graph) | undefined;

/**
 * Every edit until `end` becomes one undo step. Escape, anywhere, abandons them all. `closing` is a last edit, which is
 * made however else the gesture ends: a save or an undo may end it under the hand.
 */
export function beginGesture(label: string, closing?: (graph: Graph) => Graph): Gesture {
  finishEdits();
  closingEdit = closing;
  const gesture = stepNow(label);
  setState({ gesture });
  const isActive = () => getState().gesture === gesture;
  return {
    isActive,
    edit: (change) => isActive() && edit(label, change),
    end: () => isActive() && endGesture(),
  };
}

function endGesture(): void {
  const { gesture } = getState();
  if (!gesture) return;
  if (closingEdit) edit(gesture.label, closingEdit, gesture.path);
  const { document } = getState();
  if (sameJson(gesture.document, document)) setState({ gesture: undefined, document: gesture.document });
  else setState({ gesture: undefined, ...recording(gesture) });
}

/** Closes the step of history that is open, whether typed or dragged. */
export function finishEdits(): void {
  finishTyping();
  endGesture();
}

export function cancelGesture(): void {
  const { gesture } = getState();
  if (gesture) setState({ ...settle(gesture), gesture: undefined });
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  finishEdits();
  const state = getState();
  const step = state[from].at(-1);
  if (!step) return;
  setState({ ...settle(step), [from]: state[from].slice(0, -1), [to]: [...state[to], stepNow(step.label)] });
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');

export function select(selection: readonly string[]): void {
  if (trial || sameJson(selection, getState().selection)) return;
  finishTyping();
  setState(settle({ ...getState(), selection }));
}

/** Enters the subnet at `path`; `[]` is the top. */
export function goTo(path: readonly string[], selection: readonly string[] = []): void {
  finishTyping();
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
