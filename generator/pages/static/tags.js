// The words on the picture: each box's name, and what a failed check wanted and was given.

const TAG_HEIGHT = 16;
/** Each layer has its own corner of a box, so that the tags of boxes which agree all show. */
const CORNERS = {
  gold: { above: true, right: false },
  solution: { above: true, right: true },
  start: { above: false, right: true },
  submission: { above: false, right: false },
};
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function nameTag(box) {
  const { track, chosen, outside, astray, iou } = box;
  const parts = [
    track.name,
    track.layer.name !== "gold" && track.label !== track.group.label && track.label,
    ...(outside ? ["outside"] : valuesNow(track.telling).slice(0, 2)),
  ];
  if (astray && track.layer.name === "submission" && (!chosen || track.group === state.selected)) parts.push(`IoU ${iou.toFixed(2)}`);
  const text = parts.filter(Boolean).map((part) => shortened(part, 24)).join(" · ");
  return { text, box, layer: track.layer, ...CORNERS[track.layer.name] };
}

/** Wanted goes above its box and given below. A side that has no box borrows the other's. */
function claimTags(boxes) {
  const boxOf = (side) => {
    const own = side.tracks.flatMap((track) => boxes.find((box) => box.track === track) ?? []);
    return own.find((box) => !box.outside) ?? own[0];
  };
  const { wanted, given } = state.failure;
  return [
    { text: `Wanted: ${sentence(wanted)}`, box: boxOf(wanted) ?? boxOf(given), layer: wanted.layer, above: true, claim: true },
    { text: `Given: ${sentence(given)}`, box: boxOf(given) ?? boxOf(wanted), layer: given.layer, above: false, claim: true },
  ].filter((tag) => tag.box);
}

/** The free place nearest to the tag's own corner; none if the box is off screen or hemmed in. */
function placeTag({ box, above, right, claim }, width, screen, taken) {
  const [xs, ys] = [0, 1].map((axis) => box.corners.map((corner) => corner[axis]));
  const [left, top, end, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  if (end < 0 || bottom < 0 || left > screen.width || top > screen.height) return null;
  const pitch = TAG_HEIGHT + 2;
  const x = clamp(right ? end + 1 - width : left - 1, 0, screen.width - width);
  const rows = (up, count) => Array.from({ length: count }, (_, row) => (up ? top - 1 - pitch * (row + 1) : bottom + 3 + pitch * row));
  const inside = [0, 1, 2, 3].map((row) => (above ? Math.max(top, 0) + 2 + pitch * row : Math.min(bottom, screen.height) - pitch * (row + 1)));
  const beside = (row) => [end + 4, left - 4 - width].map((x) => ({ x, y: inside[row] }));
  const column = (heights) => heights.map((y) => ({ x, y }));
  const places = box.chosen || claim
    ? [...column(rows(above, 4)), ...[0, 1, 2].flatMap(beside), ...column(rows(!above, 6)), ...column(inside)]
    : [...column(rows(above, 2)), ...column(rows(!above, 1)), ...beside(0), ...column(inside.slice(0, 1))];
  const free = ({ x, y }) =>
    x >= 0 && y >= 0 && x + width <= screen.width + 0.01 && y + TAG_HEIGHT <= screen.height &&
    !taken.some((t) => x < t.x + t.width + 1 && t.x < x + width + 1 && Math.abs(y - t.y) < TAG_HEIGHT + 1);
  return places.find(free) ?? null;
}

/** Draws as many as there is room for, the selected object's first, and returns their words. */
function drawTags(pen, boxes, screen) {
  // The solution's names are gold's, and a box that is as it was in the start needs one number.
  const spot = ({ track, x, y }) => `${track.name} ${x} ${y}`;
  const submitted = new Set(boxes.filter((box) => box.track.layer === layers.submission).map(spot));
  const repeats = (box) => ({ solution: layers.gold.on, start: submitted.has(spot(box)) })[box.track.layer.name];
  const named = boxes.filter((box) => (state.tags || box.chosen) && !repeats(box));
  const early = (box) => box.chosen || named.length <= 6; // many names could hem a claim in
  const tags = [
    ...named.filter(early).map(nameTag),
    ...(state.failure ? claimTags(boxes) : []),
    ...named.filter((box) => !early(box)).map(nameTag),
  ];
  const family = getComputedStyle(pen.canvas).fontFamily;
  pen.font = `600 ${screen.width < 500 ? 10 : 11}px ${family}`;
  const taken = [];
  for (const tag of tags) {
    const width = Math.min(pen.measureText(tag.text).width + 10, screen.width);
    const place = placeTag(tag, width, screen, taken);
    if (!place) continue;
    taken.push({ ...place, width, text: tag.text });
    const [paper, ink] = tag.claim ? ["#10131aee", tag.layer.color] : [tag.layer.color, "#10131a"];
    pen.fillStyle = paper;
    pen.beginPath();
    pen.roundRect(place.x, place.y, width, TAG_HEIGHT, 3);
    pen.fill();
    pen.fillStyle = ink;
    pen.fillText(tag.text, place.x + 5, place.y + 12, width - 10);
  }
  return taken.map(({ text }) => text);
}
