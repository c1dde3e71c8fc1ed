export default {
  scatter: { params: { count: 3000, minDistance: 4, sizes: [0.5, 2], tilt: 10, assets: [{ name: 'oak' }] } },
};
