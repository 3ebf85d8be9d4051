// A page can fetch nothing, so each kind of page gets its scripts as one file, which it carries within it.
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import webpack from 'webpack';

const stats = await promisify(webpack)({
  mode: 'production',
  entry: { live: './dashboard/browser/live.ts', report: './dashboard/browser/report.ts' },
  output: { path: resolve('dist/dashboard/browser') },
  resolve: { extensionAlias: { '.js': ['.ts', '.js'] } },
  module: { rules: [{ test: /\.ts$/, loader: 'swc-loader', options: { jsc: { target: 'es2022' } } }] },
  optimization: { minimize: false },
});
if (stats.hasErrors()) throw new Error(stats.toString('errors-only'));
