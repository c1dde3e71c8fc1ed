import { defineNode } from '../../graph-runtime/node/defineNode.ts';
import { param } from '../../graph-runtime/node/param.ts';
import { port } from '../../graph-runtime/node/port.ts';

export const input = defineNode({
  type: 'input',
  summary: 'Brings an input of the subnet, solver or loop into the graph inside it.',
  keywords: ['previous', 'piece', 'port'],
  inputs: {},
  outputs: { out: port.any() },
  params: {
    name: param.text({
      default: 'in',
      help: 'The outer input: `in`, `in1` and so on; `previous` in a loop, or `piece` in a forEach.',
    }),
  },
  plan(_inputs, { name }, plan) {
    const out = plan.outerInput(name);
    if (out) return { out };
    throw new Error(`Nothing reaches "${name}". Connect that input of the subnet, solver or loop around this node.`);
  },
});
