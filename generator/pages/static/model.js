// The page's data and state. Users' text reaches the page only as text nodes.

const $ = (selector) => document.querySelector(selector);
const ownData = JSON.parse($("#data").textContent);
const sharedData = globalThis.sharedBundle ?? { layers: [], video: $("#clip")?.textContent };
const clip = { ...sharedData, ...ownData, layers: [...sharedData.layers, ...ownData.layers] };
const lastFrame = clip.frames - 1;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const within = (spans, frame) => spans?.some(([start, end]) => start <= frame && frame <= end);

const layers = Object.fromEntries(clip.layers.map((layer) => [layer.name, layer]));
const tracks = clip.layers.flatMap((layer) => layer.tracks.map((t) => Object.assign(t, { layer })));
for (const layer of clip.layers) layer.on = layer.tracks.length > 0;
// The solution lies on top of gold, so it starts hidden unless it has the only keyframes.
if (layers.start.on || layers.submission) layers.solution.on = false;

/** An actor with the tracks and events that belong to it; last, the tracks that are on none. */
const groups = clip.actors.map((actor, index) => ({ ...actor, index, tracks: [], events: [] }));
const strays = { name: "On no object", label: "", tracks: [], events: [] };
for (const track of tracks) (track.group = groups[track.actor] ?? strays).tracks.push(track);
if (strays.tracks.length) groups.push(strays);
for (const event of clip.events) for (const actor of event.actors) groups[actor].events.push(event);

/** The attributes worth a place on screen: those that have more than one value in the group. */
for (const group of groups) {
  const values = new Map();
  for (const [name, changes] of group.tracks.flatMap((track) => track.attributes)) {
    values.set(name, new Set([...(values.get(name) ?? []), ...changes.map(([, value]) => value)]));
  }
  for (const track of group.tracks) track.telling = track.attributes.filter(([name]) => values.get(name).size > 1);
}

const state = {
  frame: 0,
  playing: false,
  speed: 1,
  selected: null,
  failure: null,
  tags: !$("#timeline").classList.contains("crowd"),
  zoom: false,
};
const watchers = [];

/** Calls `react` whenever one of these keys of the state is set. */
function watch(keys, react) {
  watchers.push({ keys, react });
}

function update(changes) {
  Object.assign(state, changes);
  for (const { keys, react } of watchers) if (keys.some((key) => key in changes)) react();
}

/** What a track shows on a frame, or null while it is outside. */
function boxAt(track, frame) {
  let row = 0;
  for (const [start, end] of track.shown) {
    if (frame < start) break;
    if (frame <= end) {
      row += frame - start;
      const [left, top, right, bottom] = track.boxes.slice(4 * row, 4 * row + 4);
      return {
        track,
        x: (left + right) / 2,
        y: (top + bottom) / 2,
        width: right - left,
        height: bottom - top,
        angle: track.angles?.[row] ?? 0,
        iou: track.iou?.[row],
        visible: track.visible?.[row],
        occluded: within(track.occluded, frame),
        astray: within(track.astray, frame),
      };
    }
    row += end - start + 1;
  }
  return null;
}

/** Its box on this frame or, marked `outside`, on the nearest frame that has one. */
function boxNear(track, frame) {
  const distance = (to) => Math.abs(to - frame);
  const nearest = track.shown.map(([start, end]) => clamp(frame, start, end)).sort((a, b) => distance(a) - distance(b))[0];
  if (nearest === undefined) return null;
  return nearest === frame ? boxAt(track, frame) : { ...boxAt(track, nearest), outside: true, astray: false };
}

const valuesNow = (attributes) =>
  attributes.map(([name, changes]) => `${name}: ${changes.findLast(([frame]) => frame <= state.frame)[1]}`);
const titleOf = ({ layer, name }) => ({ gold: name, solution: "Solution" })[layer.name] ?? `${capital(layer.name)} ${name}`;
const shownTracks = (from = tracks) => from.filter((track) => track.layer.on);
const boxesNow = (from) => shownTracks(from).flatMap((track) => boxAt(track, state.frame) ?? []);
const keyframes = (track) => [...track.keys, ...track.outsideKeys];

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}
