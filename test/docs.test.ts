import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { globSync } from 'tinyglobby';
import { root } from './support/lab.js';

const ignore = ['**/node_modules', 'dist', '**/runs', 'test/histories'];
const pages = globSync('**/*.md', { cwd: root, ignore });
const read = (path) => readFileSync(join(root, path), 'utf8');
const prose = (page) => read(page).replace(/^ *```[^]*?^ *```/gm, '');

/** The anchors that GitHub gives to a page's headings. A repeated one is numbered. */
function anchorsOf(page) {
  const slugs = [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

/** Where a page's links and images lead within the repository, from its root. */
function linksOf(page) {
  const text = prose(page).replace(/`[^`\n]*`/g, '');
  return [...text.matchAll(/\]\(([^)]+)\)/g)]
    .map(([, target]) => target)
    .filter((target) => !/^https?:/.test(target))
    .map((target) => (target.startsWith('#') ? page + target : normalize(join(dirname(page), target))));
}

function isBroken(link) {
  const [path, anchor] = link.split('#');
  return !existsSync(join(root, path)) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
}

test('a link is broken if its file or its heading is missing', () => {
  const links = ['docs/jobs.md#job-settings', 'docs/jobs.md#no-such-heading', 'docs/no-such-page.md', 'examples/mnist'];
  expect(links.map(isBroken)).toEqual([false, true, true, false]);
});

test.each(pages)('every link in %s leads somewhere', (page) => {
  expect(linksOf(page).filter(isBroken)).toEqual([]);
});

test('every page that the source mentions exists', () => {
  const sources = globSync('**/*.{ts,js,mjs,py,sh,yaml}', { cwd: root, ignore: [...ignore, 'test/docs.test.ts'] });
  const mentions = sources.flatMap((path) => read(path).match(/\bdocs\/[\w-]+\.md(#[\w-]+)?/g) ?? []);
  expect(mentions).toContain('docs/run-folder.md');
  expect(mentions.filter(isBroken)).toEqual([]);
});

test("the manual's front page links to every page", () => {
  const listed = linksOf('docs/README.md').map((link) => link.split('#')[0]);
  expect(pages.filter((page) => page.startsWith('docs/') && !listed.includes(page))).toEqual(['docs/README.md']);
});
