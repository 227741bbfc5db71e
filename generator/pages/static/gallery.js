// Filtering and ordering the cards. Both are kept in the address, and each page is told of them
// for its way back.

const cards = [...document.querySelectorAll("article")];
const [filter, order] = ["#filter", "#order"].map((id) => document.querySelector(id));
const buttons = document.querySelectorAll("#outcomes button");

/** Among results these words mean the outcome, even if an instruction has people pass each other. */
const outcomeIn = (word) => buttons.length && word.match(/^(pass|fail)(s|es|ed|ing|ures?)?$/)?.[1];
const wordsTyped = () => filter.value.toLowerCase().split(/\s+/).filter(Boolean);

function arrange() {
  const words = wordsTyped();
  const chosen = Object.entries({ filter: filter.value, order: order.selectedIndex && order.value });
  const state = new URLSearchParams(chosen.filter(([, value]) => value)).toString();
  for (const card of cards) {
    const text = card.textContent.toLowerCase();
    card.hidden = !words.every((word) => (outcomeIn(word) ? card.dataset.outcome === outcomeIn(word) : text.includes(word)));
    const link = card.querySelector("a");
    if (link) link.hash = new URLSearchParams({ gallery: state });
  }
  document.querySelector("main").append(...cards.toSorted((a, b) => a.dataset[order.value] - b.dataset[order.value]));
  document.querySelector("#nothing").hidden = cards.some((card) => !card.hidden);
  for (const button of buttons) button.setAttribute("aria-pressed", button.value === (words.map(outcomeIn).find(Boolean) ?? ""));
  history.replaceState(null, "", state ? `#${state}` : location.pathname);
}

function followAddress() {
  const options = new URLSearchParams(location.hash.slice(1));
  filter.value = options.get("filter") ?? "";
  order.value = options.get("order");
  if (order.selectedIndex < 0) order.selectedIndex = 0;
  arrange();
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    filter.value = [button.value, ...wordsTyped().filter((word) => !outcomeIn(word))].join(" ").trim();
    arrange();
  });
}
filter.addEventListener("input", arrange);
order.addEventListener("change", arrange);
addEventListener("hashchange", followAddress);
followAddress();
