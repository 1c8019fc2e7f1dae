export { kernels, models, parameters, teachers } from '../src/check/arbitraries.js';
