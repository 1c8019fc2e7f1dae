import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import katex from 'katex';
import { expect, test } from 'vitest';
import { derive } from '../../src/api/derive.js';
import { predict } from '../../src/api/predict.js';
import { evaluate } from '../../src/expression/evaluate.js';
import { parse } from '../../src/expression/parse.js';
import { readKernel } from '../../src/model/kernel.js';
import { readTeacher } from '../../src/model/teacher.js';
import { painter } from '../../src/report/text.js';
import { worksheetText } from '../../src/report/worksheet.js';
import { krrcheck } from '../command.js';
import { folder } from '../folder.js';

const exact = (quantities) => quantities.map((quantity) => quantity.exact);
const valueOf = (text, values = {}) => evaluate(parse(text, { symbols: Object.keys(values) }), values);

test("Figure 1's worksheet", async () => {
  const sheet = await derive({ phase: 2, delta: '1/3' });
  expect(exact(sheet.mu)).toEqual(['1', '1', '1/2', '1/30', '0']);
  expect(exact(sheet.alpha)).toEqual(['23/20', '5/2', '13*sqrt(2)/10', 'sqrt(6)/2', 'sqrt(6)/10']);
  expect(exact([sheet.kernelTail, sheet.teacherTail, sheet.lambdaTilde])).toEqual([
    '1/30',
    '39/25',
    '1003/30000',
  ]);
  expect(exact(sheet.quadratic)).toEqual(['1003/180000', '11003/30000', '-1']);
  expect(sheet.plateaus.map(({ value }) => value)).toEqual([4.94, 1.56]);
  expect(sheet.bestLambda.value).toBeCloseTo((0.5 * 1.81) / 3.38 - 1 / 30, 15);
  expect(sheet.symbolic).toBeUndefined();
});

const MODELS = [
  {},
  { kernel: 'ntk', teacher: 'relu', phase: 2 },
  { kernel: 'exp(z)', teacher: 'tanh(x)', delta: 7, lambda: '1/3' },
  { kernel: 'random_feature(sigmoid)', teacher: '[0, 1]', lambda: 1e-20 },
  { kernel: 'ntk(3)', teacher: 'step(x - 0.3)' },
  { kernel: '[1, 1]', teacher: 'gelu', lambda: 1e-17, delta: 0.5 },
];

test.each(MODELS)('the root and the best ridge are those of predict for %j', async (model) => {
  const { rStar, bestLambda, symbolic, quadratic } = await derive(model);
  const predicted = async (more) => (await predict({ ...model, ...more })).points[0];
  const root = (await predicted({})).rStar;
  expect(rStar.value / root).toBeCloseTo(1, 9);
  expect(rStar.error / root).toBeLessThan(1e-9);
  if (rStar.exact) expect(valueOf(rStar.exact) / root).toBeCloseTo(1, 9);
  expect(quadratic.reduce((sum, { value }) => sum * root + value, 0)).toBeCloseTo(0, 9);
  expect(bestLambda.value).toBeCloseTo((await predicted({ lambda: 'best' })).lambda, 10);
  if (!symbolic) return;
  const other = (await predicted({ delta: 0.3 })).rStar;
  expect(valueOf(symbolic.rStar, { delta: 0.3 }) / other).toBeCloseTo(1, 10);
  expect(
    symbolic.quadratic.reduce((sum, text) => sum * other + valueOf(text, { delta: 0.3 }), 0),
  ).toBeCloseTo(0, 10);
});

test.each([...MODELS, { kernel: 'laplace', dim: 5, samples: 100 }])(
  'the LaTeX of %j compiles and reads back',
  async (model) => {
    const sheet = await derive({ ...model, latex: true });
    expect(katex.renderToString(sheet.latex, { displayMode: true, strict: 'error' })).toContain(
      'katex-display',
    );
    const lines = [...sheet.latex.matchAll(/^(.*) &(?:=|\\approx) (.*?)(?: \\\\)?$/gm)];
    const sides = (start) => lines.filter(([, left]) => left.startsWith(start)).map(([, , right]) => right);
    const close = (quantities) =>
      quantities.map(({ value }) => expect.closeTo(value, 9 - Math.log10(1 + Math.abs(value))));
    expect(sides('\\mu').map((text) => valueOf(text))).toEqual(close(sheet.mu));
    expect(sides('\\alpha').map((text) => valueOf(text))).toEqual(close(sheet.alpha));
    const at = { delta: sheet.model.delta, R: sheet.rStar.value };
    for (const text of sides('R_')) expect([valueOf(text, at)]).toEqual(close([sheet.rStar]));
    expect(valueOf(sides('0')[0], at)).toBeCloseTo(0, 9);
    expect(readKernel(sides('f(z)')[0]).evaluate(0.3)).toBe(readKernel(sheet.model.kernel).evaluate(0.3));
    expect(readTeacher(sides('g(x)')[0]).evaluate(0.7)).toBe(readTeacher(sheet.model.teacher).evaluate(0.7));
  },
);

test('without a ridge the root is finite below δ = 1 only, and with no signal the best ridge is infinite', async () => {
  const model = { kernel: '1 + z', teacher: 'x^2', lambda: 0 };
  expect((await derive({ ...model, delta: 0.5 })).rStar.exact).toBe('2');
  const sheet = await derive({ ...model, latex: true });
  expect([sheet.rStar.value, sheet.bestLambda.value]).toEqual(['Infinity', 'Infinity']);
  expect(sheet.symbolic).toEqual({ quadratic: ['0', '1 - delta', '-1'] });
  expect(sheet.latex).toContain('&= \\infty');
  expect((await derive({ teacher: '1', sigma: 0 })).bestLambda.exact).toBe('0');
});

test('with a dimension the spectra are those of the sphere, and n gives δ exactly', async () => {
  const sheet = await derive({ kernel: '1 + z + z^2', lambda: 1, phase: 2, order: 2, dim: 3, samples: 10 });
  expect(exact(sheet.mu)).toEqual(['4/3', '1', '2/3']);
  expect(sheet.quadratic[0].exact).toBe('40/27');
});

const FIELDS = ['mu', 'kernelTail', 'alpha', 'teacherTail', 'rStar', 'bestLambda'];

test.each([
  [{ kernel: 'abs(z)' }, 'A.2', 'alpha teacherTail'],
  [{ kernel: '1/(1 - 2*z)' }, 'A.2', 'mu alpha teacherTail'],
  [{ kernel: 'tanh(z + 1)' }, 'PSD', 'mu kernelTail alpha teacherTail'],
  [{ kernel: 'ntk', phase: 3 }, 'A.3', 'mu kernelTail alpha teacherTail'],
  [{ teacher: 'exp(x^2)' }, 'A.4', 'mu kernelTail rStar'],
  [{ teacher: 'exp(x/2)' }, 'A.4', FIELDS.join(' ')],
])('%j breaks %s, and keeps %s', async (model, id, kept) => {
  const sheet = await derive(model);
  expect(sheet.assumptions.filter(({ holds }) => holds === false).map((one) => one.id)).toEqual([id]);
  expect(FIELDS.filter((field) => field in sheet).join(' ')).toBe(kept);
});

test.each([
  [{ order: 1, phase: 2 }, 'at least the phase'],
  [{ order: 201 }, 'the limit is 200'],
  [{ delta: '1,2' }, 'one value of delta'],
  [{ ordr: 3 }, 'did you mean "order"'],
  [{ kernel: '1/(1 + 1e9*z^2)', order: 100 }, '1e308'],
])('%j is refused', (options, cause) => expect(derive(options)).rejects.toThrow(cause));

test('the text marks what is not exact', async () => {
  const text = worksheetText(
    await derive({ kernel: 'ntk(3)', teacher: 'tanh(x)', delta: 9 }),
    painter(false),
  );
  expect(text).toMatch(/alpha_1 +≈ 0\.60570550960215\d +\(not exact, error below \d/);
  expect(text).toMatch(/f\(1\) += 4\n/);
  expect(text).toContain('the closed form is in --json');
  expect(text).toMatch(/cleared: 0 +≈ [\d.]+\*R\^2 - [\d.]+\*R - 1\n/);
});

test('the command prints the worksheet, and exits 0 on a broken assumption', () => {
  const { status, stdout } = krrcheck('derive --kernel ntk --phase 3');
  expect(status).toBe(0);
  expect(stdout).toMatch(/mu_2 += 3\/\(2\*pi\) +≈ 0\.4774648293\n[^]*A\.3 +fails +mu_3 = 0/);
  expect(krrcheck('derive --latex').stdout).toMatch(/\\end\{aligned\}\n$/);
});

test.each(['relu-ntk.yaml', 'lists.json'])('%s reads the same however an editor saved it', async (name) => {
  const model = join('fixtures/models', name);
  const text = `\ufeff${readFileSync(model, 'utf8').replaceAll('\n', '\r\n')}`;
  const path = folder({
    pasted: text.replaceAll('\n', '').replaceAll(' ', '\u00a0'),
    utf8: text,
    utf16: Buffer.from(text, 'utf16le'),
  });
  const clean = await derive({ model });
  expect(clean.notes.join()).not.toContain('kernel');
  for (const saved of ['utf8', 'utf16', 'pasted'])
    expect(await derive({ model: join(path, saved) })).toEqual(clean);
});
