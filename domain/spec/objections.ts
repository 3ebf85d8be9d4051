import { readLeaves, type Leaf } from '../search/space/leaves.js';
import { isMap, type ValueMap } from '../values.js';
import type { Problem } from './problems.js';
import type { SweepSpec } from './sweep.js';

const higherIsBetter =
  /^(?:acc(?:uracy)?|top|f1|(?:roc|pr)?auc|auroc|auprc|m?ap|precision|recall|r2|mcc|kappa|bleu|rougel?|meteor|m?iou|dice|psnr|ssim|ndcg|mrr|rew(?:ard)?s?|returns?|score|elo|win|success|spearmanr?|pearsonr?|throughput)\d*$/;
const lowerIsBetter = /^(?:loss|err(?:or)?|r?mse|mae|brier|fid|regret)\d*$/;

/** What has a meaning, which cannot be the author's. No run starts with one, and a run that has started goes on. */
export function sweepObjections({ metric, search }: SweepSpec, document: ValueMap): Problem[] {
  const problems = readLeaves(search).leaves.flatMap(boundsProblems);
  const words =
    metric?.name
      .replace(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, ' ')
      .toLowerCase()
      .split(/[^a-z\d]+/) ?? [];
  const soundsHigher =
    words.some((word) => higherIsBetter.test(word)) && !words.some((word) => lowerIsBetter.test(word));
  if (soundsHigher && isMap(document.metric) && (document.metric.goal ?? null) === null) {
    const message = `has no goal, so the lowest ${metric?.name} would win. Add goal: maximize, or goal: minimize if you mean it.`;
    problems.push({ path: ['metric'], message });
  }
  return problems;
}

/** As exponents, they would give draws near 1, or beyond any setting's size. */
function boundsProblems({ distribution, specPath }: Leaf): Problem[] {
  if (distribution.kind !== 'numbers' || !distribution.name.endsWith('log_uniform')) return [];
  const [{ name }, min, max] = [distribution, Number(distribution.min), Number(distribution.max)];
  if (!(min > 0 && (min < 0.1 || max < 1)) && !(min >= 0 && max > 25)) return [];
  const message = `has bounds that are values, and ${name} reads them as exponents. Write distribution: ${name}_values.`;
  return [{ path: specPath, message }];
}
