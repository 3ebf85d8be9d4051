const typescript = {
  transform: { '\\.ts$': '@swc/jest' },
  testEnvironment: '<rootDir>/test/support/environment.js',
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  roots: ['<rootDir>/test'],
};

// Each of these folders is a suite with a script of its own, because it is slow or needs programs installed.
const slowSuites = ['recovery', 'clusters', 'python', 'browser', 'chaos', 'examples', 'system'];

export default {
  testTimeout: 600_000,
  maxWorkers: 3,
  projects: [
    {
      ...typescript,
      displayName: 'quick',
      testMatch: ['**/*.test.ts'],
      testPathIgnorePatterns: slowSuites.map((suite) => `<rootDir>/test/${suite}/`),
    },
    ...slowSuites.map((suite) => ({
      ...typescript,
      displayName: suite,
      testMatch: [`<rootDir>/test/${suite}/**/*.test.ts`],
    })),
  ],
};
