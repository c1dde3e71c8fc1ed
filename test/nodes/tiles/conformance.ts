const graph = {
  nodes: {
    tile: { type: 'input' },
    rough: { type: 'noise', inputs: { in: 'tile' }, params: { seed: { expr: 'index' } } },
    out: { type: 'output', inputs: { in: 'rough' } },
  },
};

export default {
  forEachTile: { graph, params: { tileSize: 21, margin: 24, blend: 16 } },
  freeze: { params: { folder: 'not-baked' } },
  command: { params: { program: 'never-run' } },
  copyFiles: { params: { to: 'never-copied' } },
};
