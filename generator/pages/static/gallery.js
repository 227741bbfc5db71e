// Filtering and ordering the cards.

const cards = [...document.querySelectorAll("article")];

document.querySelector("#filter").addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const card of cards) {
    const text = card.textContent.toLowerCase();
    card.hidden = !words.every((word) => text.includes(word));
  }
  document.querySelector("#nothing").hidden = cards.some((card) => !card.hidden);
});

document.querySelector("#order").addEventListener("change", ({ target: { value } }) => {
  const ordered = cards.toSorted((a, b) => a.dataset[value] - b.dataset[value]);
  document.querySelector("main").append(...ordered);
});
