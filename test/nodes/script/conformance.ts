export default {
  wrangle: { params: { code: 'f@ripple = noise(@P / 30) + rand(@P) * chf("grain", 0.1);' } },
};
