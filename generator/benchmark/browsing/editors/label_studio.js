// Runs before each page of Label Studio. It fits the editor to the screen.
(() => {
  const find = (selector) => document.querySelector(selector);

  // Unless a box may leave the picture, one that touches the edge cannot be resized at all.
  const settings = { videoDrawOutside: true, selectAfterCreate: true, videoHopSize: 10 };
  localStorage.setItem("labelStudio:settings", JSON.stringify(settings));

  // What leads away from the annotation makes room, so that the timeline needs no scrolling.
  const style = new CSSStyleSheet();
  style.replaceSync(`
    * { --header-height: 0px !important; }
    .lsf-menu-header, .lsf-label-view__table, .lsf-topbar { display: none !important; }
    .lsf-editor { --topbar-height: 0px !important; grid-template-rows: 1fr !important; }
    .lsf-main-view__annotation { padding: 4px 8px 0 !important; }
    .lsf-labels { margin: 0 !important; }
    .lsf-video__main { height: 520px !important; }
  `);
  document.adoptedStyleSheets.push(style);

  // What is typed into the counter replaces its number, and is not added to it.
  addEventListener("click", () => setTimeout(() => find(".lsf-frames-control input")?.select()), true);

  // The editor redraws on events that can come before the video has the frame it was sent to.
  let drawn = null;
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (source, ...place) {
    if (source instanceof HTMLVideoElement) {
      const hasFrame = !source.seeking && source.readyState >= source.HAVE_CURRENT_DATA;
      drawn = { video: source, time: hasFrame ? source.currentTime : null };
    }
    return drawImage.call(this, source, ...place);
  };

  window.benchmarkEditor = {
    // The editor first opens without the start, and is filled again once that has come.
    prepare() {
      const [manager, editor] = [window.dataManager?.store, window.Htx];
      if (manager?.loadingData || editor?.isLoading || !find(".lsf-frames-control")) return false;
      const hasStart = manager?.taskStore.selected?.total_predictions;
      if (hasStart && editor?.annotationStore.predictions.length === 0) {
        throw new Error("the editor has lost the start");
      }
      return Boolean(drawn && this.showsItsFrame());
    },

    showsItsFrame() {
      if (find(".lsf-video-canvas__loading")) return false;
      if (!drawn || !drawn.video.isConnected || !drawn.video.paused) return true;
      if (drawn.video.seeking) return false;
      if (drawn.time === drawn.video.currentTime) return true;
      drawn.video.dispatchEvent(new Event("canplay"));
      return false;
    },
  };
})();
