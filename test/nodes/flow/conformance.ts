const graph = {
  nodes: {
    previous: { type: 'input', params: { name: 'previous' } },
    count: { type: 'wrangle', inputs: { in: 'previous' }, params: { code: 'f@age += rand(@P);' } },
    out: { type: 'output', inputs: { in: 'count' } },
  },
};

export default {
  solver: { graph, params: { steps: 3 } },
  forEach: { graph, params: { over: 'count', count: 2, gather: 'feedback' } },
};
