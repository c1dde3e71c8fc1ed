import { evaluateOverWhole } from '../../graph-runtime/language/evaluate.ts';
import { checkExpression, type Variables, variablesFor } from '../../graph-runtime/language/expression.ts';
import type { CodeInput } from '../../graph-runtime/language/run/inputs.ts';
import { throwFirst } from '../../graph-runtime/language/syntax/diagnostics.ts';
import { limits } from '../../graph-runtime/limits.ts';
import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import type { Flow } from '../../graph-runtime/node/plan.ts';
import { port } from '../../graph-runtime/node/port.ts';
import { stage } from '../../graph-runtime/node/stage.ts';
import { CHECKPOINT_SPACING, checkpoint, emptyStart, type Outputs, planPass, startOf } from '../common/loop.ts';

interface Compared {
  readonly result: CodeInput;
  readonly previous: CodeInput;
}

const testUntil = stage(
  'solver.until',
  async ({ result, previous }: Compared, { until, variables }: { until: string; variables: Variables }, context) => {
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
  roles: { loop: 'Step' },
  inputs: {
    in: port.any({ optional: true, help: 'The starting state. With no wire, empty geometry.' }),
    in1: port.any({ optional: true, help: 'Something that every step can read, such as the ground.' }),
  },
  outputs: { out: port.sameAs('in') },
  copies: 'passed',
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
    const planStep = async (previous: Flow, stepNumber: () => number) => {
      const variables = {
        get step() {
          return stepNumber();
        },
      };
      const results = await planPass(plan, { inputs: { ...inputs, previous }, variables });
      if (!mayStop) return { results, next: results.out };
      const values = variablesFor(until, {
        variable: (name) => (name === 'step' ? stepNumber() : plan.variable(name)),
        isCounter: (name) => name === 'step' || plan.isCounter(name),
      });
      const test = plan.once(testUntil, { result: results.out, previous }, { until, variables: values });
      return { results, next: results.out, done: test.get('holds') };
    };

    let outputs: Outputs = { out: startOf(plan, inputs.in) };
    const ahead = last > 0 ? await plan.runAhead({ start: outputs.out, passes: last, planPass: planStep }) : undefined;
    let [step, converged] = [ahead?.passes ?? 0, ahead?.done ?? false];
    // The last step is planned by itself too, for its other outputs and for previews inside.
    if (ahead) outputs = { ...(await planStep(ahead.before, () => ahead.passes)).results, out: ahead.state };
    while (step < last && !converged) {
      const current = ++step;
      const { results, done } = await planStep(outputs.out, () => current);
      outputs = step % CHECKPOINT_SPACING === 0 ? checkpoint(results) : results;
      converged = (await done?.peek()) ?? false;
    }
    plan.inform('step', step);
    if (mayStop && !converged && step === steps) {
      plan.warn(`It did not converge: "until" is still false after ${steps} steps. Raise "steps", or loosen "until".`);
    }
    return checkpoint(outputs);
  },
});
