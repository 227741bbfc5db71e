// Buttons and keys. Stepping and keyframes use CVAT's keys.

const SPEEDS = [0.25, 0.5, 1, 2];
const step = (frames) => () => seek(player.wanted() + frames);
const cycle = (list, current, by) => list.at(list.includes(current) ? (list.indexOf(current) + by) % list.length : Math.min(by, 0));

/** Seeks to the nearest of these frames that lies ahead (1) or behind (-1). */
function hop(frames, direction) {
  const ahead = frames.filter((frame) => (frame - player.wanted()) * direction > 0);
  if (ahead.length) seek(ahead.sort((a, b) => (a - b) * direction)[0]);
}

const keysInReach = () => shownTracks(state.selected?.tracks).flatMap(keyframes);

function eventsInReach() {
  const mine = ({ actors }) => !state.selected || !actors.length || actors.includes(state.selected.index);
  const gold = (state.selected?.tracks ?? tracks).filter((track) => track.layer.name === "gold");
  const edges = gold.flatMap((track) => [...track.occluded, ...track.shown]).flat();
  return [...clip.events.filter(mine).flatMap(({ start, end }) => [start, end]), ...edges];
}

function goToFailure(failure) {
  if (!failure) return;
  showFailure(failure);
  seek(failure.frame);
  $("#viewer").scrollIntoView({ block: "nearest" });
}

function toggleLayer(layer) {
  if (!layer?.tracks.length) return;
  layer.on = !layer.on;
  update({ layers: clip.layers });
}

const actions = {
  play: playOrPause,
  back: step(-1),
  forward: step(1),
  jumpBack: step(-10),
  jumpForward: step(10),
  previousKey: () => hop(keysInReach(), -1),
  nextKey: () => hop(keysInReach(), 1),
  speed: () => update({ speed: cycle(SPEEDS, state.speed, 1) }),
  tags: () => update({ tags: !state.tags }),
  zoom: () => update({ zoom: !state.zoom, selected: state.selected ?? listed[0] ?? null }),
};

const layerOrder = [layers.gold, layers.start, layers.submission, layers.solution];
const KEYS = new Map([
  [" ", actions.play],
  ["d", actions.back],
  ["f", actions.forward],
  ["arrowleft", actions.back],
  ["arrowright", actions.forward],
  ["c", actions.jumpBack],
  ["v", actions.jumpForward],
  ["e", actions.previousKey],
  ["r", actions.nextKey],
  ["[", () => hop(eventsInReach(), -1)],
  ["]", () => hop(eventsInReach(), 1)],
  ["home", () => seek(0)],
  ["end", () => seek(lastFrame)],
  ["arrowup", () => select(cycle(listed, state.selected, -1) ?? null)],
  ["arrowdown", () => select(cycle(listed, state.selected, 1) ?? null)],
  ["escape", () => update({ selected: null, failure: null, zoom: false })],
  ["n", () => goToFailure(cycle(clip.failures, state.failure, 1))],
  ["s", actions.speed],
  ["t", actions.tags],
  ["z", actions.zoom],
  ...layerOrder.map((layer, index) => [`${index + 1}`, () => toggleLayer(layer)]),
]);

const frameField = $("#frame");
addEventListener("keydown", (event) => {
  if (event.target === frameField) {
    if (["Enter", "Escape"].includes(event.key)) frameField.blur();
    return;
  }
  const action = KEYS.get(event.key.toLowerCase());
  if (!action || event.ctrlKey || event.metaKey || event.altKey || $("#keys").matches(":popover-open")) return;
  event.preventDefault();
  action();
});
// Space plays, and must not also press the button that was last clicked.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

frameField.addEventListener("focus", () => frameField.select());
frameField.addEventListener("change", () => seek(frameField.value === "" ? state.frame : Number(frameField.value)));
frameField.addEventListener("blur", () => (frameField.value = state.frame));

for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", actions[button.dataset.action]);
}
const jumps = document.querySelectorAll(".jump");
jumps.forEach((button, index) => button.addEventListener("click", () => goToFailure(clip.failures[index])));
layerOrder.forEach((layer, index) => {
  if (!layer) return;
  const count = element("small", "", layer.tracks.length);
  const button = element("button", layer.name, element("i", "swatch"), capital(layer.name), count);
  button.title = `Show or hide (${index + 1})`;
  button.disabled = !layer.tracks.length;
  button.addEventListener("click", () => toggleLayer(layer));
  watch(["layers"], () => button.setAttribute("aria-pressed", layer.on));
  $("#layers").append(button);
});

watch(["frame"], () => {
  $("#screen").dataset.frame = state.frame;
  if (document.activeElement !== frameField) frameField.value = state.frame;
});
watch(["playing", "speed", "tags", "zoom"], () => {
  const pressed = { play: state.playing, tags: state.tags, zoom: state.zoom };
  for (const [name, on] of Object.entries(pressed)) $(`[data-action=${name}]`).setAttribute("aria-pressed", on);
  $("[data-action=speed]").textContent = `${state.speed}×`;
});
watch(["failure"], () => {
  jumps.forEach((button, index) => button.setAttribute("aria-pressed", clip.failures[index] === state.failure));
});
update({ layers: clip.layers, playing: false, selected: null, failure: null });
