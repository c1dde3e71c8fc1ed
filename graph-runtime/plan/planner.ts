/** The `Planner` that a node's `plan` and `write` are handed. */

import type { FieldInfo } from '../data/field.ts';
import { own } from '../data/json.ts';
import { type Lattice, latticeAtLevel, sameLattice } from '../data/lattice.ts';
import { limitMarks } from '../data/marks.ts';
import { hashJson } from '../keys/hash.ts';
import type { Making, Recipes } from '../keys/recipes.ts';
import type { Field, FieldRead } from '../node/plan.ts';
import type { Site } from '../node/site.ts';
import type { Writer } from '../node/writer.ts';
import { act, requireConsent, upstreamFiles } from '../publish/actions.ts';
import type { WriterContext } from '../publish/context.ts';
import { callOf, writeFiles, writeSet } from '../publish/writeFiles.ts';
import { writeTiles } from '../publish/writeTiles.ts';
import type { BlockInputSource } from '../schedule/blockInputs.ts';
import { ChunkedGeometry } from '../schedule/chunks.ts';
import { EditedGrid } from '../schedule/editedGrid.ts';
import { Grid, type GridSpec } from '../schedule/grid.ts';
import { Lasting } from '../schedule/lasting.ts';
import { type LayerSource, LazyField } from '../schedule/lazyField.ts';
import { Overlay } from '../schedule/overlay.ts';
import { runAhead } from '../schedule/runAhead.ts';
import { type CallInputs, LazyValue, StageCall } from '../schedule/stageCall.ts';
import { applyMask, fromWhole, stageName } from '../workers/builtInStages.ts';
import { planNested } from './planNested.ts';
import type { Seat } from './seat.ts';
import { writeSources } from './writeOrder.ts';

/** A node as it is being planned. */
interface Planning {
  readonly seat: Seat;
  readonly site: Site;
  readonly making: Making;
  mask(): Field | undefined;
}

function byLevel<Value>(make: (level: number) => Value): (level: number) => Value {
  const made: Value[] = [];
  return (level) => {
    made[level] ??= make(level);
    return made[level];
  };
}

function wiredSources(inputs: object): Map<string, BlockInputSource> {
  const given = Object.entries(inputs as Record<string, BlockInputSource | undefined>);
  return new Map(given.flatMap(([name, source]) => (source ? [[name, source] as const] : [])));
}

/** A gate that may be other than 0 anywhere. */
function isWideOpen(read: BlockInputSource, lattice: Lattice): boolean {
  if (!('gate' in read && read.gate)) return false;
  const field = read.field as LazyField;
  return !sameLattice(field.lattice, lattice) || field.layers.some((layer) => !field.sourceOf(layer).sparse);
}

function planBlocks(node: WriterContext, like: Omit<FieldInfo, 'layers'>, spec: GridSpec, over?: LazyField): LazyField {
  const { writes = [] } = spec;
  for (const source of [...spec.inputs.values()].flat()) {
    // A missing layer is reported now, and as this node's fault.
    if ('field' in source) source.field.select(source.layers ?? []);
  }
  if (writes.includes('')) throw new Error('A layer needs a name.');
  if (over && !sameLattice(over.lattice, like.lattice)) throw new Error('A stage can lie only over its own lattice.');
  const gridAt = byLevel((level) => new Grid(node, spec, level));
  const beneath = (layer: string) => (over?.layers.includes(layer) ? over.sourceOf(layer) : undefined);
  function checkpoint(): void {
    if (spec.checkpointed) return;
    spec.checkpointed = true;
    for (const layer of writes) beneath(layer)?.checkpoint();
  }
  function sourceOf(layer: string): LayerSource {
    const overlayAt = byLevel((level) => new Overlay(gridAt(level), layer, () => beneath(layer)?.at(level)));
    const sparse = over !== undefined && (beneath(layer)?.sparse ?? !beneath(layer));
    return { at: (level) => ({ grid: over ? overlayAt(level) : gridAt(level), layer }), sparse, checkpoint };
  }
  return new LazyField(like, new Map(writes.map((layer) => [layer, sourceOf(layer)])));
}

function planPerLevel(node: WriterContext, info: FieldInfo, planLevel: (level: number) => Field): LazyField {
  const plannedAt = byLevel(() => new Lasting<LazyField>(node));
  const fieldAt = (level: number): LazyField => plannedAt(level).make(() => planChecked(level));
  function planChecked(level: number): LazyField {
    try {
      const field = planLevel(level).select(info.layers) as LazyField;
      if (sameLattice(field.lattice, latticeAtLevel(info.lattice, level))) return field;
      throw new Error(`Level ${level} was planned on another lattice.`);
    } catch (error) {
      throw node.log.blame(error);
    }
  }
  const sourceOf = (layer: string): LayerSource => ({
    at: (level) => fieldAt(level).sourceOf(layer).at(0),
    checkpoint: () => fieldAt(0).sourceOf(layer).checkpoint(),
  });
  return new LazyField(info, new Map(info.layers.map((layer) => [layer, sourceOf(layer)])));
}

export function createPlanner({ seat: node, site, making, mask }: Planning, revision: string | undefined): Writer {
  const nameOf = (stage: { readonly name: string }): string => stageName(stage, revision);
  const holdsWriters = node.run.shape.writers.includes(node.name);
  const recipes = (): Recipes => {
    node.spoil();
    return node.run.recipes;
  };
  const planner: Writer = {
    node: site.node,
    graphFile: site.graphFile,
    folder: site.folder,
    out: site.out,
    root: site.root,
    isCounter: site.isCounter,
    peers: site.peers,
    nodesOfType: site.nodesOfType,
    memory: node.cook.memory,
    width: node.cook.store.workers.size + 1,
    get viewedStep() {
      return node.ask(({ options }) => own(options.steps, site.node));
    },
    mask,
    warn: (message, marks) =>
      node.say(() =>
        node.log.addNotes({ warnings: [message], info: {}, marks: marks && { [message]: limitMarks(marks) } }),
      ),
    inform: (figure, value) => node.say(() => node.log.info.set(figure, value)),

    // What a node asks of its surroundings becomes part of its recipe.
    recipe: () => recipes().of(making.wires),
    firstFormatRecipe: () => recipes().inFirstFormat(making.wires),
    variable: (variable) => making.lookedUp.set(variable, site.variable(variable)).get(variable),
    nested: (run) => planNested(node, making, run),
    followsFrom(value) {
      making.followsFrom = value;
    },
    dependsOn: (value) => void making.files.push(hashJson(value)),
    outerInput(port) {
      making.outerPort = port;
      return own(node.run.holder.inputs, port);
    },
    async file(wanted) {
      const file = await node.ask(({ inputFiles }) => inputFiles.find(site.node, wanted));
      if (file) making.files.push(file.fingerprint);
      return file;
    },

    job: (stage, inputs, args) => ({ stage: nameOf(stage), inputs, args }),
    write: async (stage, inputs, args) => {
      const call = callOf(node, planner.job(stage, inputs, args));
      return (await node.cook.store.memory.inOnePass(() => writeFiles(node, call))).ran;
    },
    writeSet: (claim, manifest, job) => writeSet(node, claim, manifest, job),
    writeTiles: (tiles) => writeTiles(node, tiles, planner.recipe()),
    writeUpstream: async () => upstreamFiles(node.cook, await writeSources(node.run, making.wires)),
    withdrawWarnings: () => node.log.warnings.clear(),
    requireConsent: () => requireConsent(node),
    granted: (claim) => node.cook.publication.granted(claim),
    claim: (claims) => node.cook.publication.claim(node.path, claims),
    act: (action) => act(node, { ...action, identity: [revision, action.identity] }),

    perLevel: (info, planLevel) => planPerLevel(node, info, planLevel),
    runAhead: async (loop) => (holdsWriters ? undefined : runAhead(node, loop)),

    once(stage, inputs, args, options) {
      const call = new StageCall(node, nameOf(stage), inputs as CallInputs, args, options);
      return { get: (result) => new LazyValue(call, result) };
    },

    blocks(stage, { like, over, writes, inputs, ...settings }) {
      const spec = { ...settings, stage: nameOf(stage), lattice: like.lattice, inputs: wiredSources(inputs) };
      const isEverywhere = [...spec.inputs.values()].flat().some((read) => isWideOpen(read, like.lattice));
      const beneath = isEverywhere ? undefined : (over as LazyField | undefined);
      return planBlocks(node, like, { ...spec, writes: [...new Set(writes)] }, beneath);
    },

    chunks(stage, { lattice, side, inputs, args, join }) {
      const spec = { stage: nameOf(stage), lattice, side, inputs: wiredSources(inputs), args };
      return new ChunkedGeometry(node, new Grid(node, spec, 0), nameOf(join), args);
    },

    edited(stage, spec) {
      const { field, layer } = spec;
      const { checkpoint } = (field as LazyField).sourceOf(layer);
      const gridAt = byLevel((level) => new EditedGrid(node, nameOf(stage), spec, level));
      return new LazyField(field, new Map([[layer, { at: (level) => ({ grid: gridAt(level), layer }), checkpoint }]]));
    },

    fromWhole: (info, whole) =>
      planner.blocks(fromWhole, { like: info, writes: info.layers, inputs: { whole }, args: info.layers }),

    masked(before, after) {
      const field = mask();
      if (!field) return before.withLayers(after);
      const kept = after.layers.filter((layer) => before.layers.includes(layer));
      const weights: FieldRead = { field, outside: 'zero', gate: true };
      const inputs = { before: { field: before, layers: kept }, after: { field: after }, mask: weights };
      const spec = { like: before, over: before, writes: after.layers, inputs, args: null };
      return before.withLayers(planner.blocks(applyMask, spec));
    },
  };
  return planner;
}
