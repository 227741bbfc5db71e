// The boxes over the clip. Each layer has its own stroke, so that boxes which agree all show.

const overlay = $("#overlay");
const pen = overlay.getContext("2d");
const STROKES = {
  gold: { width: 2.5, wash: 0.12, above: true, right: false },
  solution: { width: 1.2, above: true, right: true },
  start: { width: 3, cornersOnly: true, above: false, right: true },
  submission: { width: 1.5, above: false, right: false },
};
const TAG_HEIGHT = 16;
const MOST_TAGS = 12; // a layer; beyond that, only the selected object is named
for (const layer of clip.layers) {
  layer.color = getComputedStyle($(`#hatch-${layer.name}`)).getPropertyValue("--bright");
}

/** The part of the clip on screen: its top-left corner, and how much it is magnified. */
let view = { x: 0, y: 0, zoom: 1 };

function frameView() {
  const track = state.zoom && state.selected?.tracks[0];
  if (!track) return { x: 0, y: 0, zoom: 1 };
  const box = boxAt(track, state.frame);
  if (!box) return view;
  // One magnification for the whole track, or the picture would pump with every stride.
  track.reach ??= track.boxes.reduce(
    (most, value, at, all) => (at % 4 < 2 ? most : Math.max(most, value - all[at - 2])),
    1,
  );
  const zoom = clamp(Math.min(...clip.size) / (1.6 * track.reach), 1.5, 8);
  const corner = (middle, side) => clamp(middle - side / zoom / 2, 0, side - side / zoom);
  return { x: corner(box.x, clip.size[0]), y: corner(box.y, clip.size[1]), zoom };
}

/** A box's corners on the screen, in CSS pixels. */
function cornersOf(box, screenWidth) {
  const scale = (screenWidth / clip.size[0]) * view.zoom;
  const radians = (box.angle * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([across, down]) => {
    const [x, y] = [(across * box.width) / 2, (down * box.height) / 2];
    return [(box.x + x * cos - y * sin - view.x) * scale, (box.y + x * sin + y * cos - view.y) * scale];
  });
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

function drawBox({ track: { layer }, corners, occluded }) {
  const { width, wash, cornersOnly } = STROKES[layer.name];
  const path = cornersOnly ? brackets(corners) : outline(corners);
  pen.save();
  pen.strokeStyle = pen.fillStyle = layer.color;
  pen.lineWidth = width;
  pen.setLineDash(occluded ? (cornersOnly ? [3, 2] : [6, 4]) : []);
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
  if (!occluded) pen.stroke(path);
  pen.restore();
}

function drawTag({ track, corners, astray, iou }, screen, taken) {
  const { above, right } = STROKES[track.layer.name];
  let text = track.name.length > 24 ? `${track.name.slice(0, 23)}…` : track.name;
  if (astray && track.layer.name === "submission") text += ` · IoU ${iou.toFixed(2)}`;
  const width = pen.measureText(text).width + 10;
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [end, bottom] = [Math.max(...xs), Math.max(...ys)];
  if (end < 0 || bottom < 0 || left > screen.width || top > screen.height) return;
  const x = clamp(right ? end + 1 - width : left - 1, 0, screen.width - width);
  let y = clamp(above ? top - TAG_HEIGHT - 3 : bottom + 3, 0, screen.height - TAG_HEIGHT);
  const covers = (t) => x < t.x + t.width && t.x < x + width && Math.abs(y - t.y) < TAG_HEIGHT + 1;
  while (taken.some(covers)) y += (above ? -1 : 1) * (TAG_HEIGHT + 2);
  taken.push({ x, y, width });
  pen.fillStyle = track.layer.color;
  pen.beginPath();
  pen.roundRect(x, y, width, TAG_HEIGHT, 3);
  pen.fill();
  pen.fillStyle = "#10131a";
  pen.fillText(text, x + 5, y + 12);
}

function drawOverlay() {
  const screen = overlay.getBoundingClientRect();
  view = frameView();
  const [left, top] = [view.x / clip.size[0], view.y / clip.size[1]];
  $("#picture").style.transform = `scale(${view.zoom}) translate(${-100 * left}%, ${-100 * top}%)`;
  overlay.width = Math.round(screen.width * devicePixelRatio);
  overlay.height = Math.round(screen.height * devicePixelRatio);
  pen.scale(overlay.width / screen.width, overlay.height / screen.height);
  pen.font = `600 11px ${getComputedStyle(overlay).fontFamily}`;

  const boxes = boxesNow().map((box) => ({ ...box, corners: cornersOf(box, screen.width) }));
  const chosen = (box) => box.track.group === state.selected;
  for (const box of boxes) {
    pen.globalAlpha = !state.selected || chosen(box) ? 1 : 0.6;
    drawBox(box);
  }
  if (!state.tags) return;
  pen.globalAlpha = 1;
  const taken = [];
  const most = Math.min(MOST_TAGS, screen.width / 110);
  for (const layer of clip.layers) {
    const own = boxes.filter((box) => box.track.layer === layer);
    const named = own.length > most ? own.filter(chosen).slice(0, MOST_TAGS) : own;
    for (const box of named) drawTag(box, screen, taken);
  }
}

overlay.addEventListener("click", ({ offsetX, offsetY }) => {
  const { width } = overlay.getBoundingClientRect();
  const [x, y] = [offsetX, offsetY].map((value) => (value * overlay.width) / width);
  const [smallest] = boxesNow()
    .filter((box) => pen.isPointInPath(outline(cornersOf(box, width)), x, y))
    .sort((a, b) => a.width * a.height - b.width * b.height);
  update({ selected: smallest?.track.group ?? null });
});

watch(["frame", "layers", "selected", "tags", "zoom"], drawOverlay);
new ResizeObserver(drawOverlay).observe(overlay);
