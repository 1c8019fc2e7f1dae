/** The filter. The page is whole without it. */
export const SCRIPT = `
const all = (selector) => [...document.querySelectorAll(selector)];
const search = document.querySelector('#search');
const claims = all('article').map((card) => ({ card, text: card.textContent.toLowerCase() }));
const chosen = (key) => all('[aria-pressed=true]').flatMap((button) => button.dataset[key] ?? []);

function filter() {
  const words = search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  const [statuses, sources] = [chosen('status'), chosen('source')];
  for (const { card, text } of claims) {
    const hasStatus = statuses.length === 0 || statuses.includes(card.dataset.status);
    const cites = sources.every((source) => JSON.parse(card.dataset.sources).includes(source));
    card.hidden = !(hasStatus && cites && words.every((word) => text.includes(word)));
  }
  const isFiltered = words.length + statuses.length + sources.length > 0;
  for (const section of all('main section')) {
    section.hidden = isFiltered && !section.querySelector('article:not([hidden])');
  }
  const count = all('article:not([hidden])').length + ' of ' + claims.length;
  document.querySelector('#shown').textContent = [count, ...statuses, ...sources].join(' · ');
  document.querySelector('#clear').hidden = !isFiltered;
}

function release(selector) {
  for (const button of all(selector)) button.setAttribute('aria-pressed', false);
}

for (const button of all('[aria-pressed]')) {
  button.addEventListener('click', () => {
    const wasPressed = button.getAttribute('aria-pressed') === 'true';
    if (button.dataset.source) release('[data-source]');
    button.setAttribute('aria-pressed', !wasPressed);
    filter();
    if (button.dataset.source && !wasPressed) document.querySelector('main').scrollIntoView();
  });
}
document.querySelector('#clear').addEventListener('click', () => {
  release('[aria-pressed]');
  search.value = '';
  filter();
});
search.addEventListener('input', filter);
document.querySelector('#filter').hidden = false;
filter();
`;
