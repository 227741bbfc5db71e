// The part of the clip that is on screen.

const WHOLE = { x: 0, y: 0, zoom: 1 };
/** Its top-left corner, and how much it is magnified. */
let view = WHOLE;

/** Zoomed, it holds the selected object, and with a failure also the box that was given. */
function frameView() {
  const followed = state.failure ? failedTracks() : (state.selected?.tracks.slice(0, 1) ?? []);
  const near = state.zoom ? followed.flatMap((track) => boxNear(track, state.frame) ?? []) : [];
  const boxes = near.filter((box, index) => !index || !box.outside);
  if (!boxes.length) return WHOLE;
  const { track } = boxes[0];
  // One magnification for the whole track, or the picture would pump with every stride.
  track.reach ??= track.boxes.reduce(
    (most, value, at, all) => (at % 4 < 2 ? most : Math.max(most, value - all[at - 2])),
    1,
  );
  const [across, down] = [["x", "width"], ["y", "height"]].map(([middle, length], axis) => {
    const low = Math.min(...boxes.map((box) => box[middle] - box[length] / 2));
    const high = Math.max(...boxes.map((box) => box[middle] + box[length] / 2));
    return { middle: (low + high) / 2, side: clip.size[axis], fits: clip.size[axis] / (1.3 * (high - low)) };
  });
  let zoom = clamp(Math.min(...clip.size) / (1.6 * track.reach), 1.5, 8);
  if (boxes.length > 1) zoom = Math.max(Math.min(zoom, across.fits, down.fits), 1);
  const corner = ({ middle, side }) => clamp(middle - side / zoom / 2, 0, side - side / zoom);
  return { x: corner(across), y: corner(down), zoom };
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
