import fc from 'fast-check';
import { parseSlurmSize } from '../../../domain/slurm/job-record.js';
import { check } from '../../support/values.js';

test("each of Slurm's ways to write a size gives its mebibytes, and never too few", () => {
  check(fc.integer({ min: 1, max: 1e5 }), (quarters) => {
    const size = 256 * quarters;
    const forms = [
      `${size}`,
      `${size}M`,
      `${size}Mn`,
      `${(quarters / 4).toFixed(2)}G`,
      `${1024 * size - 1}K`,
      `${quarters / 4096}T`,
    ];
    expect(forms.map((form) => parseSlurmSize(form))).toEqual(forms.map(() => size));
  });
});
