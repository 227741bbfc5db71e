// The boxes over the clip. Each layer has its own stroke, so that boxes which agree all show.

const overlay = $("#overlay");
const pen = overlay.getContext("2d");
const STROKES = {
  gold: { width: 2.5, wash: 0.12 },
  solution: { width: 1.2 },
  start: { width: 3, cornersOnly: true },
  submission: { width: 1.5 },
};
for (const layer of clip.layers) {
  layer.color = getComputedStyle($(`#hatch-${layer.name}`)).getPropertyValue("--bright");
}

function outline(corners) {
  const path = new Path2D();
  for (const corner of corners) path.lineTo(...corner);
  path.closePath();
  return path;
}

function brackets(corners) {
  const path = new Path2D();
  const toward = ([x, y], [u, v]) => {
    const share = Math.min(0.28, 11 / Math.hypot(u - x, v - y));
    return [x + (u - x) * share, y + (v - y) * share];
  };
  corners.forEach((corner, index) => {
    path.moveTo(...toward(corner, corners.at(index - 1)));
    path.lineTo(...corner);
    path.lineTo(...toward(corner, corners[(index + 1) % 4]));
  });
  return path;
}

function drawBox({ track: { layer }, corners, occluded, outside }) {
  const { width, wash, cornersOnly } = outside ? { width: 2 } : STROKES[layer.name];
  const path = cornersOnly ? brackets(corners) : outline(corners);
  pen.save();
  pen.strokeStyle = pen.fillStyle = layer.color;
  pen.lineWidth = width;
  if (occluded) pen.setLineDash(cornersOnly ? [3, 2] : [6, 4]);
  if (outside) pen.setLineDash([2, 4]);
  if (layer.name === "gold") pen.lineDashOffset = outside ? 3 : 0; // between another layer's dots
  pen.stroke(path);
  if (wash) {
    pen.globalAlpha *= wash;
    pen.fill(path);
  }
  // A dark edge under all the lines keeps them clear on a pale clip.
  pen.restore();
  pen.save();
  pen.globalCompositeOperation = "destination-over";
  pen.strokeStyle = "#0006";
  pen.lineWidth = width + 1.5;
  if (outside || !occluded) pen.stroke(path);
  pen.restore();
}

function drawOverlay() {
  const screen = overlay.getBoundingClientRect();
  view = frameView();
  const [left, top] = [view.x / clip.size[0], view.y / clip.size[1]];
  $("#picture").style.transform = `scale(${view.zoom}) translate(${-100 * left}%, ${-100 * top}%)`;
  overlay.width = Math.round(screen.width * devicePixelRatio);
  overlay.height = Math.round(screen.height * devicePixelRatio);
  pen.scale(overlay.width / screen.width, overlay.height / screen.height);

  // Where a failure's track has no box, its nearest one stands in, so that there is a place to look.
  const absent = shownTracks(failedTracks()).flatMap((track) => boxNear(track, state.frame) ?? []).filter((box) => box.outside);
  const chosen = new Set(chosenTracks());
  const boxes = [...absent, ...boxesNow()].map((box) => ({ ...box, corners: cornersOf(box, screen.width), chosen: chosen.has(box.track) }));
  for (const box of boxes) {
    pen.globalAlpha = !state.selected || box.chosen ? 1 : 0.6;
    drawBox(box);
  }
  pen.globalAlpha = 1;
  overlay.ariaLabel = drawTags(pen, boxes, screen).join("; ") || "The boxes on this frame";
}

overlay.addEventListener("click", ({ offsetX, offsetY }) => {
  const { width } = overlay.getBoundingClientRect();
  const [x, y] = [offsetX, offsetY].map((value) => (value * overlay.width) / width);
  const [smallest] = boxesNow()
    .filter((box) => pen.isPointInPath(outline(cornersOf(box, width)), x, y))
    .sort((a, b) => a.width * a.height - b.width * b.height);
  select(smallest?.track.group ?? null);
});

watch(["frame", "layers", "selected", "tags", "zoom"], drawOverlay);
new ResizeObserver(drawOverlay).observe(overlay);
