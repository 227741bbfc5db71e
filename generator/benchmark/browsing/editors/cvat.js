// Runs before each page of CVAT. It takes away traps that have nothing to do with the tasks.
(() => {
  const find = (selector) => document.querySelector(selector);
  const isFrameField = (element) => element.matches?.(".cvat-player-frame-selector input");

  // The field would keep the focus and swallow the next shortcut.
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && isFrameField(target)) setTimeout(() => target.blur());
  });
  // However it is clicked, what is typed next replaces the number.
  addEventListener("click", ({ target }) => isFrameField(target) && target.select());

  // The slider for layers lies over a corner of the picture, and would take the clicks there.
  // The canvas ends where the picture does, so a click on that edge would leave a drawing open.
  // The filters and the shadow take half of the time that a browser needs to compose the screen.
  const style = new CSSStyleSheet();
  style.replaceSync(`
    .cvat-canvas-z-axis-wrapper { display: none !important; }
    #cvat_canvas_wrapper { overflow: clip !important; overflow-clip-margin: 8px; }
    #cvat_canvas_content, #cvat_canvas_background[style*="brightness(1) contrast(1) saturate(1)"] {
      filter: none !important;
    }
    #cvat_canvas_background { box-shadow: none !important; }
  `);
  document.adoptedStyleSheets.push(style);

  window.benchmarkEditor = {
    // The application has loaded while the task was made, and has not yet asked the server anything.
    enter(url) {
      history.replaceState(null, "", url);
      dispatchEvent(new PopStateEvent("popstate", { state: null }));
      // The prompt holds the instruction, so the guide need not open over the picture.
      fetch(url.replace(/\/tasks\/\d+\//, "/api/"))
        .then((answer) => answer.json())
        .then(({ guide_id }) => localStorage.setItem("seenGuides", JSON.stringify([guide_id])));
    },

    // Called until it gives true. With one colour for a label, tracks cannot be told apart.
    prepare() {
      const byInstance = find(".cvat-appearance-color-by-radio-group input[value=Instance]");
      if (byInstance && !byInstance.checked) byInstance.click();
      return Boolean(byInstance?.checked && this.showsItsFrame());
    },

    // The spinner stays from the change of the counter until the picture has been drawn.
    showsItsFrame() {
      const isPlaying = find(".cvat-player-pause-button");
      return Boolean(isPlaying || !find(".cvat-spinner-container"));
    },
  };
})();
