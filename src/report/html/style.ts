export const STYLE = `
.proved { --ink: #14632e; --wash: #cdebd5; }
.passed { --ink: #0b5a8c; --wash: #d6eaf8; }
.erratum { --ink: #722c93; --wash: #ecd9f6; }
.refuted { --ink: #ad1a1a; --wash: #fbd3d0; }
.inconclusive { --ink: #7a5200; --wash: #fce9b0; }
.skipped { --ink: #565d66; --wash: #e6e8eb; }

[hidden] { display: none !important; }
body { max-width: 68rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; background: #fff; color: #1c2127;
  font: 15px/1.5 system-ui, Helvetica, Arial, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.7rem; }
h2 { margin: 2rem 0 0.4rem; font-size: 1.2rem; }
h3 { margin: 0; font-size: 1rem; font-weight: 600; }
h4 { margin: 0; font-size: 0.8rem; color: var(--ink); }
p { margin: 0.3rem 0; }
code { font: 0.87em ui-monospace, Menlo, Consolas, monospace; }
button, input { font: inherit; }
button { border: 0; border-radius: 4px; background: var(--wash); color: var(--ink); cursor: pointer; }
button:disabled { background: none; color: #7d848d; box-shadow: inset 0 0 0 1px #e2e5e9; cursor: default; }
button[aria-pressed=true] { background: var(--ink); color: #fff; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0.2rem 1rem; margin: 0.5rem 0 0; }
dt, th, .aside { color: #565d66; font-size: 0.9rem; font-weight: normal; }
dd { margin: 0; white-space: pre-wrap; }
.warning { margin: 0.8rem 0; padding: 0.5rem 0.8rem; border-radius: 4px; background: var(--wash); color: var(--ink); }

#summary { display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: 0.5rem; margin-top: 1rem; }
#summary button { display: flex; flex-direction: column; padding: 0.5rem 0.7rem; text-align: left; }
#summary b { font-size: 1.6rem; line-height: 1.2; }
#map dt { white-space: pre; line-height: 1.7rem; }
#map dd { display: flex; flex-wrap: wrap; gap: 3px; }
#map button { min-width: 2.6rem; height: 1.7rem; padding: 0 0.3rem; font-size: 0.8rem; }
#map small { margin-left: 0.2em; }

main { min-height: 100vh; margin-top: 2rem; }
#filter { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 0.3rem 0.8rem; align-items: center;
  padding: 0.6rem 0; border-bottom: 1px solid #d8dce1; background: #fff; }
#search { flex: 1 1 12rem; padding: 0.35rem 0.6rem; border: 1px solid #aab1ba; border-radius: 4px; }
#clear { padding: 0.35rem 0.7rem; }
figure { margin: 1rem 0; }
figure > svg { max-width: 100%; height: auto; }

article { margin: 0.6rem 0; padding: 0.6rem 0.9rem; border: 1px solid #e2e5e9; border-left: 4px solid var(--ink);
  border-radius: 4px; break-inside: avoid; }
.badge { margin-right: 0.3rem; padding: 0.1rem 0.45rem; border-radius: 4px; background: var(--wash); color: var(--ink);
  font-size: 0.8rem; white-space: nowrap; }
.formula { overflow: auto hidden; contain: paint; }
.formula .katex-display { margin: 0; padding: 0.5rem 0; }
.formula .katex { font-size: 1.1em; }
.pair { display: flex; flex-wrap: wrap; gap: 0.6rem; margin-top: 0.5rem; }
.pair > div { flex: 1 1 auto; min-width: 40%; padding: 0.4rem 0.7rem; border-radius: 4px; }
.printed { --ink: #ad1a1a; background: #fdf3f2; }
.corrected { --ink: #14632e; background: #f0f8f2; }
code.replay { user-select: all; }
details { margin-top: 0.4rem; overflow-x: auto; font-size: 0.9rem; }
summary { cursor: pointer; color: #0b5a8c; }
table { border-collapse: collapse; }
th, td { padding: 0.2rem 1rem 0.2rem 0; border-bottom: 1px solid #e2e5e9; text-align: left; vertical-align: top; white-space: nowrap; }
td:last-child { min-width: 16rem; white-space: normal; }

@media (max-width: 40rem) { #map dl { grid-template-columns: minmax(0, 1fr); } }
@media print { #filter { display: none; } }
`;
