// The figures of the selected object's boxes on this frame.

function factsOf(track, box) {
  const keyed = keyframes(track).includes(state.frame) && "keyframe";
  if (!box) return ["outside", keyed];
  const attributes = track.attributes.map(([name, changes]) => {
    return `${name}: ${changes.findLast(([frame]) => frame <= state.frame)[1]}`;
  });
  const [left, top] = [box.x - box.width / 2, box.y - box.height / 2].map((v) => v.toFixed(1));
  return [
    `${box.width.toFixed(1)}×${box.height.toFixed(1)} at ${left}, ${top}`,
    track.angles && `${box.angle.toFixed(1)}°`,
    keyed,
    box.occluded && "occluded",
    ...attributes,
  ];
}

function reading(track) {
  const box = boxAt(track, state.frame);
  let figure = "";
  if (box?.iou !== undefined) figure = `IoU ${box.iou.toFixed(2)}`;
  else if (box?.visible !== undefined) figure = `${Math.round(100 * box.visible)}% visible`;
  const title = track.layer.name === "gold" ? track.name : `${capital(track.layer.name)} ${track.name}`;
  return element(
    "div",
    `reading ${track.layer.name}`,
    element("i", "swatch"),
    element("span", "", element("b", "", title), " ", track.label),
    element("span", box?.astray ? "fail" : "", figure),
    element("p", "", factsOf(track, box).filter(Boolean).join(" · ")),
  );
}

watch(["frame", "layers", "selected"], () => {
  const MOST = 12;
  const from = state.selected ? [state.selected] : listed;
  const shown = shownTracks(from.flatMap((group) => group.tracks));
  const hint = element("p", "", `Select an object to see its boxes. ${boxesNow().length} show here.`);
  const readings = state.selected || shown.length <= MOST ? shown.slice(0, MOST).map(reading) : [hint];
  $("#inspector").replaceChildren(...readings);
});
