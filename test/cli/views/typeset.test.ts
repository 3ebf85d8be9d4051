import { latexText, markdownText } from '../../../cli/views/typeset.js';

const printed = [
  [
    ['opt_name', '[a|b] 50% & \\input{x}'],
    ['val_loss', 0.123456, 0.0123],
  ],
  [
    ['opt_name', '*x*\n<b>'],
    ['val_loss', 1234.5, 250],
  ],
  [
    ['opt_name', 'alone'],
    ['val_loss', 0.5],
  ],
];
const table = { data: [], rows: [], firstColumns: [], printed };

test('in Markdown, text stays text, and a mean has the places of its deviation', () => {
  expect(markdownText(table).split('\n')).toEqual([
    '| opt_name | val_loss |',
    '| --- | ---: |',
    '| \\[a\\|b\\] 50% \\& \\\\input{x} | 0.123 ± 0.012 |',
    '| \\*x\\* \\<b\\> | 1235 ± 250 |',
    '| alone | 0.5 |',
  ]);
});

test('so in LaTeX', () => {
  expect(latexText(table).split('\n')).toEqual([
    '\\begin{tabular}{lr}',
    '\\hline',
    String.raw`opt\_name & val\_loss \\`,
    '\\hline',
    String.raw`{[}a\textbar{}b] 50\% \& \textbackslash{}input\{x\} & 0.123 $\pm$ 0.012 \\`,
    String.raw`{*}x{*} \textless{}b\textgreater{} & 1235 $\pm$ 250 \\`,
    String.raw`alone & 0.5 \\`,
    '\\hline',
    '\\end{tabular}',
  ]);
});
