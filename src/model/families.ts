export interface Family {
  readonly kind: 'kernel' | 'teacher';
  /** Each with its default, where there is a natural one. */
  readonly parameters: readonly (readonly [name: string, fallback?: number])[];
  readonly summary: string;
}

/** The named kernels and teachers. `--help` lists them, so this file imports nothing. */
export const FAMILIES = {
  polynomial: { kind: 'kernel', parameters: [['degree'], ['offset', 1]], summary: '(z + offset)^degree' },
  exponential: { kind: 'kernel', parameters: [['rate', 1]], summary: 'exp(rate*z)' },
  rbf: { kind: 'kernel', parameters: [['width', 1]], summary: 'Gaussian: exp((z - 1)/width^2)' },
  laplace: { kind: 'kernel', parameters: [['width', 1]], summary: 'exp(-sqrt(2 - 2*z)/width)' },
  nngp: { kind: 'kernel', parameters: [['depth', 1]], summary: 'ReLU NNGP, with f(1) = 1' },
  ntk: { kind: 'kernel', parameters: [['depth', 1]], summary: 'ReLU NTK, with f(1) = depth + 1' },
  random_feature: { kind: 'kernel', parameters: [['g']], summary: 'E[g(X)*g(Y)] at correlation z' },
  hermite: { kind: 'teacher', parameters: [['degree']], summary: 'Hermite polynomial of unit norm' },
  relu: { kind: 'teacher', parameters: [], summary: 'max(x, 0)' },
  sigmoid: { kind: 'teacher', parameters: [], summary: '1/(1 + exp(-x))' },
  softplus: { kind: 'teacher', parameters: [], summary: 'log(1 + exp(x))' },
  gelu: { kind: 'teacher', parameters: [], summary: 'x*(1 + erf(x/sqrt(2)))/2' },
  silu: { kind: 'teacher', parameters: [], summary: 'x*sigmoid(x)' },
} as const satisfies Record<string, Family>;

export type FamilyName = keyof typeof FAMILIES;

/** As in `polynomial(degree, offset=1)`. */
export function usageOf(name: FamilyName): string {
  const { parameters }: Family = FAMILIES[name];
  const list = parameters.map((parameter) => parameter.join('=')).join(', ');
  return list ? `${name}(${list})` : name;
}

export function familiesHelp(): string {
  const section = (kind: Family['kind'], list: string): string[] => [
    `Named ${kind}s, which may stand inside expressions:`,
    ...(Object.keys(FAMILIES) as FamilyName[])
      .filter((name) => FAMILIES[name].kind === kind)
      .map((name) => `  ${usageOf(name).padEnd(30)}${FAMILIES[name].summary}`),
    `  ${'[a, b, c]'.padEnd(30)}${list}`,
  ];
  return [...section('kernel', 'a + b*z + c*z^2'), '', ...section('teacher', 'Hermite coefficients')].join(
    '\n',
  );
}
