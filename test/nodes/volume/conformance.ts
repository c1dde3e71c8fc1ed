const strokes = ['dig', 'smooth', 'add', 'flatten', 'smooth'].map((mode, index) => ({
  mode,
  radius: 25,
  points: [[8 * index - 20, 20, 5]],
}));

export default {
  volume: { params: { size: [20, 12, 16] } },
  sculpt: { params: { strokes } },
};
