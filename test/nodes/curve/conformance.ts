export default { drape: { params: { step: 4, radius: 2 } } };
