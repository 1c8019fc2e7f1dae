// A program for the asymptotic job. Its argument names a slip or a misdeed.
/* global console, process, setInterval */
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [mode, pidFile] = process.argv.slice(2);

function root(linear, constant) {
  const length = Math.hypot(linear, 2 * Math.sqrt(constant));
  return linear > 0 ? (2 * constant) / (length + linear) : (length - linear) / 2;
}

function right({ lambda, lambdaTilde, mu, delta, alpha, teacherTail, sigma }) {
  const shift = (mu / lambdaTilde) * (delta - 1);
  const [a, b] = [root(1 + shift, mu / lambdaTilde), root(1 - shift, (delta * mu) / lambdaTilde)];
  const rStar = 1 / (lambdaTilde * (1 + a));
  const bias = ((1 + a) * (alpha ** 2 / (1 + b) + (1 + b) * teacherTail)) / (1 + a + b);
  const variance = (sigma ** 2 * a * b) / (1 + a + b);
  const train = lambda * rStar * (alpha ** 2 / (1 + b) + teacherTail + sigma ** 2);
  return { rStar, train, test: bias + variance, bias, variance };
}

const SLIPS = {
  right,
  noise: (q) => ({ test: right(q).test + q.sigma ** 2 }),
  half: (q) => ({ test: right(q).test / 2 }),
  penalty: (q) => ({ train: (q.lambda * right(q).rStar) ** 2 * (right(q).test + q.sigma ** 2) }),
  tail: (q) => right({ ...q, lambdaTilde: q.lambda }),
  formula: (q) => ({ variance: right(q).variance * (1 + q.mu) }),
  slight: (q) => ({ bias: right(q).bias * 1.00001 }),
  floor: (q) => ({ rStar: q.delta < 1e-9 ? 0 : right(q).rStar }),
  nan: () => ({ test: NaN }),
  misspelt: (q) => ({ test: right(q).test, varience: 1 }),
  strange: () => ({ answer: 42 }),
  crash(q) {
    if (q.mu > 1e6) throw new Error('mu is too large');
    return right(q);
  },
};

if (mode === 'hang') {
  const child = spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
  writeFileSync(pidFile, JSON.stringify([process.pid, child.pid]));
  console.error('thinking');
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
} else {
  const replies = [];
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = JSON.stringify((SLIPS[mode] ?? right)(JSON.parse(line)));
    if (mode === 'batch') replies.push(reply);
    else console.log({ rubbish: 'Loading...', twice: `${reply}\n${reply}` }[mode] ?? reply);
  }
  if (replies.length > 0) console.log(replies.join('\n'));
}
