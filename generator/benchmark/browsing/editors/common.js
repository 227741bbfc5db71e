// Runs before each page of either tool. A menu that slides in could be caught half open.
(() => {
  const style = new CSSStyleSheet();
  style.replaceSync(`
    *, ::before, ::after {
      animation-duration: 1ms !important;
      animation-iteration-count: 1 !important;
      transition-duration: 0s !important;
      scroll-behavior: auto !important;
    }
  `);
  document.adoptedStyleSheets.push(style);
})();
