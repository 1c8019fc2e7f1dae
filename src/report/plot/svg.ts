import { parse, resetSVGDefIds, View } from 'vega';
import { compile, type Config, type TopLevelSpec } from 'vega-lite';

/** Okabe and Ito's colours, which stay apart for colour-blind readers. */
export const INK = {
  black: '#1a1a1a',
  blue: '#0072b2',
  green: '#009e73',
  orange: '#e69f00',
  vermilion: '#d55e00',
  purple: '#cc79a7',
  grey: '#8c8c8c',
} as const;

const TEXT = { labelFontSize: 12, titleFontSize: 13, titleFontWeight: 'normal' } as const;

const CONFIG: Config = {
  font: 'Helvetica, Arial, sans-serif',
  background: 'white',
  padding: 10,
  aria: false,
  view: { stroke: INK.black, strokeWidth: 0.8 },
  axis: { ...TEXT, grid: false, domain: false, tickColor: INK.black, tickSize: 4, labelPadding: 4 },
  legend: { ...TEXT, symbolStrokeWidth: 2, symbolSize: 400 },
  title: { fontSize: 13, fontWeight: 'normal', subtitleFontSize: 11, subtitleColor: '#555' },
  concat: { spacing: 22 },
};

export async function toSvg(spec: TopLevelSpec): Promise<string> {
  // The same plot must give the same file, whatever was drawn before it.
  resetSVGDefIds();
  const view = new View(parse(compile(spec, { config: CONFIG }).spec), { renderer: 'none' });
  return view.toSVG().finally(() => view.finalize());
}
