// IoU over time: of the selected object, or else the mean over the task's objects.

const charted = clip.layers.filter((layer) => layer.curves?.length);
const chartY = (iou) => 54 - 46 * iou;

/** A value for each frame, null where none counts. */
function meanOf(curves) {
  const [sums, counts] = [new Float64Array(clip.frames), new Int32Array(clip.frames)];
  for (const { spans, iou } of curves) {
    let row = 0;
    for (const [start, end] of spans) {
      for (let frame = start; frame <= end; frame++) {
        sums[frame] += iou[row++];
        counts[frame]++;
      }
    }
  }
  return Array.from(sums, (sum, frame) => (counts[frame] ? sum / counts[frame] : null));
}

function curveOf(layer) {
  const own = layer.curves[state.selected?.index];
  if (own) return (own.mean ??= meanOf([own]));
  return (layer.mean ??= meanOf(layer.curves.filter((_, actor) => clip.actors[actor].target)));
}

function stretchesOf(curve, width) {
  const stretches = [];
  curve.forEach((iou, frame) => {
    if (iou === null) return;
    if ((curve[frame - 1] ?? null) === null) stretches.push([]);
    stretches.at(-1).push([middle(frame, width), chartY(iou)]);
  });
  return stretches;
}

const chartLane = {
  marks: () => [],
  draw(width) {
    const levels = [0, 0.5, 1];
    const drawn = charted.filter((layer) => layer.on || !layer.tracks.length).reverse();
    return [
      path("grid", levels.map((iou) => `M0 ${chartY(iou)}H${width}`)),
      ...levels.map((iou) => shape("text", { x: -7, y: chartY(iou), "text-anchor": "end" }, iou)),
      ...drawn.flatMap((layer, index) => {
        const stretches = stretchesOf(curveOf(layer), width);
        const under = (points) => `M${points[0][0]} ${chartY(0)}L${points}V${chartY(0)}z`;
        return [
          path(`area ${layer.name}`, index ? [] : stretches.map(under)),
          path(`curve ${layer.name}`, stretches.map((points) => `M${points}h0`)),
        ];
      }),
    ];
  },
};

/** The chart's title, and its values on this frame. */
function chartCaption() {
  const targets = clip.actors.filter((actor) => actor.target);
  const all = targets.length === 1 ? targets[0].name : `mean of ${targets.length}`;
  const whose = state.selected?.index === undefined ? all : state.selected.name;
  const values = charted.toReversed().map((layer) => {
    const value = curveOf(layer)[state.frame]?.toFixed(2) ?? "–";
    return element("span", layer.name, element("output", "", `${capital(layer.name)} ${value}`));
  });
  return [element("span", "", element("b", "", "IoU"), whose), ...values];
}
