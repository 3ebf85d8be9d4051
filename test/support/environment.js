import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const builtIns = 'Math, Number, BigInt, String, Object, Array, Float64Array, Int32Array, Map, Set, JSON, Symbol';

/** In Jest's sandbox each use of a global is a call out of JavaScript, which makes numerical code many times slower. */
export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(`const { ${builtIns} } = globalThis;`, this.getVmContext());
  }
}
