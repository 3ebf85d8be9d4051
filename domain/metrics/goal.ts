import type { Scoring } from './stats.js';

const higherIsBetter =
  /^(?:acc(?:uracy)?|top|f1|(?:roc|pr)?auc|auroc|auprc|m?ap|precision|recall|r2|mcc|kappa|bleu|rougel?|meteor|m?iou|dice|psnr|ssim|ndcg|mrr|rew(?:ard)?s?|returns?|score|elo|wins?|success|spearmanr?|pearsonr?|throughput)\d*$/;
const lowerIsBetter = /^(?:loss|err(?:ors?)?|r?mse|mae|brier|fid|regret|perplexity|ppl|nll|[wc]er|bp[bc]|latency)\d*$/;

/** The goal that a metric's name implies, if it implies one. `top1_error` is an error. */
export function goalByName(name: string): Scoring['goal'] | undefined {
  const words = name
    .replace(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, ' ')
    .toLowerCase()
    .split(/[^a-z\d]+/);
  if (words.some((word) => lowerIsBetter.test(word))) return 'minimize';
  return words.some((word) => higherIsBetter.test(word)) ? 'maximize' : undefined;
}
