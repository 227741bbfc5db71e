// The figures of the selected object's boxes on this frame.

function factsOf(track, box) {
  const keyed = keyframes(track).includes(state.frame) && "keyframe";
  if (!box) return ["outside", keyed];
  const [left, top] = [box.x - box.width / 2, box.y - box.height / 2].map((v) => v.toFixed(1));
  return [
    `${box.width.toFixed(1)}×${box.height.toFixed(1)} at ${left}, ${top}`,
    track.angles && `${box.angle.toFixed(1)}°`,
    keyed,
    box.occluded && "occluded",
    ...valuesNow(track.attributes),
  ];
}

function reading(track) {
  const box = boxAt(track, state.frame);
  let figure = "";
  if (box?.iou !== undefined) figure = `IoU ${box.iou.toFixed(2)}`;
  else if (box?.visible !== undefined) figure = `${Math.round(100 * box.visible)}% visible`;
  // A failure may bring in a track that belongs to another object.
  if (box?.iou !== undefined && state.selected && track.group !== state.selected) figure += ` with ${track.group.name}`;
  return element(
    "div",
    `reading ${track.layer.name}`,
    element("i", "swatch"),
    element("span", "", element("b", "", titleOf(track)), " ", track.label === titleOf(track) ? "" : track.label),
    element("span", box?.astray ? "fail" : "", figure),
    element("p", "", factsOf(track, box).filter(Boolean).join(" · ")),
  );
}

watch(["frame", "layers", "selected"], () => {
  const MOST = 12;
  const shown = shownTracks(state.selected ? chosenTracks() : listed.flatMap((group) => group.tracks));
  const hint = element("p", "", `Select an object to see its boxes. ${boxesNow().length} show here.`);
  const readings = state.selected || shown.length <= MOST ? shown.slice(0, MOST).map(reading) : [hint];
  $("#inspector").replaceChildren(...readings);
});
