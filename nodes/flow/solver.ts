import { throwFirst } from '../../graph-runtime/language/diagnostics.ts';
import { evaluateOverWhole } from '../../graph-runtime/language/evaluate.ts';
import { checkExpression, variablesFor } from '../../graph-runtime/language/expression.ts';
import type { CodeInput, Values } from '../../graph-runtime/language/run/overGeometry.ts';
import { limits } from '../../graph-runtime/limits.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { stage } from '../../graph-runtime/node/stage.ts';
import { CHECKPOINT_SPACING, checkpoint, emptyStart, type Outputs, planPass, startOf } from './loop.ts';

interface Compared {
  readonly result: CodeInput;
  readonly previous: CodeInput;
}

const testUntil = stage(
  'solver.until',
  async ({ result, previous }: Compared, { until, variables }: { until: string; variables: Values }, context) => {
    const value = await evaluateOverWhole([result, previous], until, context, variables);
    if (typeof value !== 'number') throw new Error(`"until" must give a number, but gives ${JSON.stringify(value)}.`);
    return { holds: value !== 0 };
  },
);

export const solver = defineNode({
  type: 'solver',
  summary: 'Runs the graph inside again and again, feeding each result back in.',
  help: 'Inside, the `input` node named `previous` gives the last step’s result, or `in` at first, and expressions can use `step`, which counts from 1. Steps are cached, so raising `steps` cooks only the new ones.',
  keywords: ['simulation', 'loop', 'iterate', 'repeat', 'feedback', 'converge'],
  inputs: {
    in: port.any({ optional: true, help: 'The starting state. With no wire, empty geometry.' }),
    in1: port.any({ optional: true, help: 'Something that every step can read, such as the ground.' }),
  },
  outputs: { out: port.sameAs('in') },
  params: {
    steps: param.int({
      default: 10,
      min: 0,
      max: limits.loopSteps,
      soft: [0, 500],
      help: 'How many steps to run; with `until`, the most.',
    }),
    until: param.code({
      default: '',
      language: 'expression',
      help: 'Stops after the first step at which this holds, such as `attribmax(0, "slope") <= 15`. Input 0 is the step’s result, and input 1 the state before it.',
    }),
  },
  nested: { inputs: { previous: 'The result of the step before, or `in` at the first step.' }, variables: ['step'] },
  stages: [emptyStart, testUntil],
  check({ until = '' }) {
    if (until.trim() !== '') throwFirst(checkExpression(until, undefined, true));
  },
  async plan(inputs, { steps, until }, plan) {
    const last = Math.min(steps, plan.viewedStep ?? steps);
    const mayStop = until.trim() !== '';
    let outputs: Outputs = { out: startOf(plan, inputs.in) };
    let step = 0;
    let converged = false;
    while (step < last && !converged) {
      const previous = outputs.out;
      step++;
      outputs = await planPass(plan, { inputs: { ...inputs, previous }, variables: { step } });
      if (step % CHECKPOINT_SPACING === 0) checkpoint(outputs);
      if (!mayStop) continue;
      const variables = variablesFor(until, (name) => (name === 'step' ? step : plan.variable(name)));
      converged = await plan
        .once(testUntil, { result: outputs.out, previous }, { until, variables })
        .get('holds')
        .peek();
    }
    plan.inform('step', step);
    if (mayStop && !converged && step === steps) {
      plan.warn(`It did not converge: "until" is still false after ${steps} steps. Raise "steps", or loosen "until".`);
    }
    return checkpoint(outputs);
  },
});
