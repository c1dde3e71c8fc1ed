/**
 * Expressions that a node evaluates against its inputs, inside a stage. Gather their `variables` while planning,
 * with `variablesFor(source, plan)`.
 */

import type { FieldReader } from '../data/fieldAccess.ts';
import { countOf, type Geometry, type GroupDomain } from '../data/geometry.ts';
import type { Json } from '../data/json.ts';
import { cutWindow, wholeWindow } from '../data/lattice.ts';
import type { StageContext } from '../data/work.ts';
import { NO_VARIABLES, requireFinite, typesOfNames, type Variables } from './expression.ts';
import type { FieldAccess, Host } from './host/host.ts';
import { emptySummary, type Summary, summarise } from './host/summary.ts';
import { type CodeInput, inputsHost, inputTypesOf, withInputs } from './run/inputs.ts';
import { elementsHost } from './run/overGeometry.ts';
import { programFor, runProgram } from './run/runProgram.ts';

/** 1 for each element where the expression, such as `@slope > limit && @P.y < 0`, is not 0. */
export function selectByExpression(
  geometry: Geometry,
  domain: GroupDomain,
  source: string,
  context: StageContext,
  variables: Variables = NO_VARIABLES,
): Uint8Array {
  const inputs = [inputTypesOf(geometry)];
  const program = programFor(source, {
    language: 'expression',
    runOver: domain,
    inputs,
    noElements: countOf(geometry, domain) === 0,
    names: typesOfNames(variables),
  });
  const members = new Uint8Array(countOf(geometry, domain));
  const emit = (element: number, value: Json): void => {
    if (typeof value !== 'number' || Number.isNaN(value)) {
      throw new Error(`The expression must give a number, but gives ${value} at ${domain} ${element}.`);
    }
    members[element] = value === 0 ? 0 : 1;
  };
  runProgram(
    program,
    { ...elementsHost(inputsHost([geometry], variables.values, context), domain).host, emit },
    members.length,
  );
  return members;
}

/** Row by row, so that the sum does not depend on the block size. */
async function summariseLayer(field: FieldReader, layer: string): Promise<Summary> {
  const windows = cutWindow(wholeWindow(field.lattice), 'row', 256).flatMap((strip) => cutWindow(strip, 'slice', 1));
  const summary = emptySummary();
  for await (const { layers } of field.stream(windows, [layer])) summarise(layers.get(layer) ?? [], 1, summary);
  return summary;
}

/** One value for the whole of the inputs, such as `attribmax(0, "slope") <= 15`. `@name` reads the detail. */
export async function evaluateOverWhole(
  inputs: readonly CodeInput[],
  source: string,
  context: StageContext,
  variables: Variables,
): Promise<Json> {
  const names = typesOfNames(variables);
  const program = programFor(source, {
    language: 'expression',
    runOver: 'detail',
    inputs: inputs.map(inputTypesOf),
    names,
  });
  const summaries = inputs.map(() => new Map<string, Summary>());
  for (const { input = 0, layer, whole } of program.fieldUses) {
    const field = inputs[input];
    if (!whole || !field || field.kind === 'geometry' || !field.layers.includes(String(layer))) continue;
    if (!summaries[input].has(String(layer)))
      summaries[input].set(String(layer), await summariseLayer(field, String(layer)));
  }
  return withInputs(inputs, variables.values, context, (base) => {
    let result: Json = null;
    const field = (input: number): FieldAccess => ({ ...base.field(input), summaries: summaries[input] });
    const emit: Host['emit'] = (_, value) => {
      result = value;
    };
    runProgram(program, { ...elementsHost(base, 'detail').host, field, emit }, 1);
    return requireFinite(result);
  });
}
