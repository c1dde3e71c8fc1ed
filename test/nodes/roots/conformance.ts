export default {
  roots: { params: { step: 5, radius: 4, subRadius: 2, subRoots: 2, spikes: 0.05 } },
  rootsInVolume: { params: { centre: [0, 0, 0], size: [400, 4, 4], rotate: [0, 0, 90], step: 1 } },
};
