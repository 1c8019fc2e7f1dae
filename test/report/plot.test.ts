import { describe, expect, test } from 'vitest';
import { logRuler } from '../../src/report/plot/axes.js';
import { chartOf } from '../../src/report/plot/chart.js';
import { curvePlot } from '../../src/report/plot/curves.js';
import { need, xpath } from '../programs.js';

const FIGURE_1 = {
  kernel: 'z^3/30 + z^2/2 + z + 1',
  teacher: 'x^4/20 + x^3/2 + x^2 + x',
  lambda: 1e-4,
  sigma: 0.5,
  phase: 1,
  delta: 1,
};

const predicted = (model = {}) => ({ model: { ...FIGURE_1, ...model } });

function simulated(model, stderr = 0.5) {
  const errors = {
    train: { mean: 0, stderr },
    test: { mean: 5, stderr },
    bias: { mean: 3, stderr },
    variance: { mean: 2, stderr },
  };
  const points = [model.lambda ?? 1e-4]
    .flat()
    .flatMap((lambda) => [model.samples].flat().map((samples) => ({ lambda, samples, ...errors })));
  return { ...predicted(model), seed: 0, points };
}

const texts = (svg: string) => [...svg.matchAll(/>([^<>]+)<\/(?:text|tspan)>/g)].map(([, text]) => text);
const group = (svg: string, kind: string) =>
  [...svg.matchAll(new RegExp(`<g class="mark-${kind} role-mark[^>]*[^/]>(.*?)</g>`, 'g'))]
    .map(([, inside]) => inside)
    .join('');
/** The pixels of the markers of one colour. */
const markers = (svg: string, colour: string) =>
  [...group(svg, 'symbol').matchAll(/translate\(([^,]+),([^)]+)\)[^>]*fill="([^"]+)"/g)]
    .filter(([, , , fill]) => fill === colour)
    .map(([, x, y]) => [Number(x), Number(y)]);

describe('what a chart holds', () => {
  test("two values of δ give the whole of Figure 1's curves, with their peaks", () => {
    const { panels } = chartOf(predicted({ phase: [1, 2, 3], delta: [0.01, 100] }));
    const peakOf = ({ curve }) =>
      Math.max(...curve.filter(({ x }) => x > 0.6).map(({ errors }) => errors.test));
    expect(panels.map(({ phase }) => phase)).toEqual([1, 2, 3]);
    // By mpmath, from (9) as printed.
    expect(peakOf(panels[1])).toBeCloseTo(4.7064, 2);
    expect(peakOf(panels[2])).toBeCloseTo(2.7791, 3);
    expect(panels[0].markers.map(({ x }) => x)).toEqual([0.01, 100]);
  });

  test('marks N_k for the degrees that the kernel has, and runs past the next one', () => {
    const { thresholds, span } = chartOf(simulated({ dim: 10, samples: [20, 60] }));
    expect(thresholds.map(({ samples }) => samples)).toEqual([10, 54, 210]);
    expect(span).toEqual([1, 4200]);
    const even = chartOf(predicted({ kernel: '1 + z^2', dim: 10, samples: 5 }));
    expect(even.thresholds.map(({ degree }) => degree)).toEqual([2]);
  });

  test('finds a ridgeless peak that lies between the sizes given', () => {
    const [{ curve }] = chartOf(predicted({ lambda: 0, dim: 10, samples: [100, 1000] })).panels;
    expect(curve.filter(({ errors }) => errors.test === Infinity).map(({ x }) => x)).toEqual([
      1 + 10 + 54 + 210,
    ]);
  });

  test('puts on the axis whichever of the ridge and the size has more values', () => {
    expect(chartOf(predicted({ lambda: [1, 0], delta: [1, 2] }))).toMatchObject({
      along: 'size',
      series: [0, 1],
    });
    const { along, panels } = chartOf(simulated({ lambda: [0, 1, 2], dim: 5, samples: [4, 8] }));
    expect(along).toBe('lambda');
    expect(panels[0].markers[3]).toMatchObject({ x: 1, series: 8 });
  });

  test.each([{ delta: [0.5, 2] }, { dim: 6, samples: [5, 12] }])(
    'the best ridge lies below a fixed one: %o',
    (sizes) => {
      const testErrors = (lambda) =>
        chartOf(predicted({ ...sizes, lambda })).panels[0].markers.map(({ errors }) => errors.test);
      const [best, fixed] = [testErrors('best'), testErrors(30)];
      expect(best.map((error, index) => error < fixed[index])).toEqual([true, true]);
    },
  );
});

test.each([
  [
    [0.01, 100],
    ['0.01', '0.1', '1', '10', '100'],
  ],
  [
    [100, 1000],
    ['100', '200', '500', '1000'],
  ],
  [
    [1e-20, 1],
    ['10⁻¹⁸', '10⁻¹⁵', '10⁻¹²', '10⁻⁹', '10⁻⁶', '10⁻³', '10⁰'],
  ],
])('an axis over %j has the ticks %j', (span, labels) => {
  expect(logRuler('x', span).axis.labelExpr).toContain(JSON.stringify(labels));
});

describe('the picture', () => {
  test('has a panel for each phase, and is the same every time', async () => {
    const document = predicted({ phase: [1, 2, 3], delta: [0.01, 100] });
    const svg = await curvePlot(document);
    expect(texts(svg)).toEqual(
      expect.arrayContaining(['K = 1', 'K = 2', 'K = 3', 'test error', 'bias', 'variance']),
    );
    expect(svg.match(/class="mark-line role-mark/g)).toHaveLength(9);
    expect(await curvePlot(document)).toBe(svg);
  });

  test('draws simulated means where they belong, with bars of two standard errors', async () => {
    const svg = await curvePlot(simulated({ dim: 10, samples: [10, 100] }));
    expect(texts(svg)).toEqual(expect.arrayContaining(['N₁', 'N₂', 'N₃', 'log n / log d']));
    const [test, variance] = [markers(svg, '#1a1a1a'), markers(svg, '#d55e00')];
    // The axis starts at n = 1, and is logarithmic.
    expect(test[1][0] / test[0][0]).toBeCloseTo(2);
    const pixelsPerUnit = (variance[0][1] - test[0][1]) / (5 - 2);
    const bars = [...group(svg, 'rule').matchAll(/y2="(-[\d.]+)"/g)].map(
      ([, length]) => -length / pixelsPerUnit,
    );
    expect(bars).toEqual(Array(6).fill(expect.closeTo(4 * 0.5)));
  });

  test.each([
    ['a lone point', predicted(), 'δ₁'],
    ['a lone infinite point', predicted({ phase: 3, lambda: 0 }), '∞'],
    ['a few ridges', predicted({ lambda: [0, 0.1], delta: [0.5, 1, 2] }), 'λ = 0.1'],
    ['many ridges', predicted({ lambda: [1, 2, 3, 4, 5, 6, 7], delta: [1, 2, 3, 4, 5, 6, 7] }), 'λ = 7'],
    ['ridges from 0', predicted({ lambda: [0, 0.01, 1] }), 'ridge λ'],
    ['errors that are all 0', predicted({ teacher: 'x', sigma: 0, phase: 2, delta: [0.9, 1.1] }), '0.95'],
    ['the whole range of δ', predicted({ delta: [1e-100, 1e100] }), '10⁸⁷'],
    ['a single trial', simulated({ dim: 4, samples: 3 }, Infinity), 'N₁'],
    ['no finished trial', { ...simulated({ dim: 4, samples: 3 }), points: [] }, 'N₁'],
  ])('takes %s', async (_, document, label) => {
    const svg = await curvePlot(document);
    expect(texts(svg)).toContain(label);
    expect(svg).not.toMatch(/NaN|Infinity|undefined/);
  });

  test('is well formed, and cuts a long formula short', async (context) => {
    need(context, 'xmllint');
    const svg = await curvePlot(predicted({ kernel: `1 +\f${' z/3 +'.repeat(200)} z^2` }));
    expect(xpath(svg, 'string(/*)')).toMatch(/f\(z\) = 1 \+.{170,190}….*g\(x\) = x⁴\/20/);
  });
});
