/** Turns a node's declaration into stages: its own `plan`, or the one stage that `field` or `cook` stands for. */
import type { NodeDefinition } from '../node/defineNode.ts';
import { type Field, type Flow, isField, type Planner } from '../node/plan.ts';
import { cookStageOf, fieldStageOf } from '../workers/builtInStages.ts';

export type Flows = Readonly<Record<string, Flow | undefined>>;
export type WiredInputs = Readonly<Record<string, Flow | readonly Flow[] | undefined>>;
export type Params = Readonly<Record<string, unknown>>;

const fieldOn = (input: WiredInputs[string]): Field | undefined =>
  input && 'kind' in input && isField(input) ? input : undefined;

/** The layer that masks a node, renamed `mask`. */
export function maskOf(inputs: WiredInputs, { maskLayer }: Params): Field | undefined {
  const wired = fieldOn(inputs.mask);
  const named = typeof maskLayer === 'string' && maskLayer !== '' ? maskLayer : undefined;
  const layer = named ?? (wired && (wired.layers.includes('mask') ? 'mask' : wired.layers[0]));
  const source = wired ?? fieldOn(inputs.in);
  return layer === undefined ? undefined : source?.select(new Map([['mask', layer]]));
}

export async function planNode(
  definition: NodeDefinition,
  inputs: WiredInputs,
  params: Params,
  plan: Planner,
): Promise<Flows> {
  const planned = await definition.plan?.(inputs as never, params, plan);
  if (planned) return planned;
  const outputs = Object.keys(definition.outputs);
  const [rule, field] = [definition.field, fieldOn(inputs.in)];
  if (rule && field) {
    // The mask is another stage's business, so changing it must not change this one's key.
    const { maskLayer: _, ...args } = params;
    const margin = rule.margin?.bind(rule, params);
    const read = { field, layers: rule.reads(params, field), margin, outside: rule.outside };
    const spec = { like: field, writes: rule.writes(params, field), inputs: { in: read }, args };
    return { [outputs[0]]: plan.masked(field, plan.blocks(fieldStageOf(definition, rule), spec)) };
  }
  if (!definition.cook) throw new Error('It cannot work on this kind of input.');
  const results = plan.once(cookStageOf(definition), inputs as never, params, { cutoff: definition.cutoff });
  return Object.fromEntries(outputs.map((name) => [name, results.get(name) as Flow]));
}
