// The timeline's rows, and seeking with the pointer.

const SNAP = 5; // pixels
const rowsInView = new Set();
const tip = $("#tip");

function drawRow(row) {
  const { width } = row.svg.getBoundingClientRect();
  if (width === row.drawnAt) return;
  row.drawnAt = width;
  row.svg.replaceChildren(...row.lane.draw(width));
}

function redrawRow(row) {
  row.drawnAt = null;
  drawRow(row);
}

// A crowd has hundreds of rows, so each is drawn when it comes near the view.
const nearView = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) rowsInView[isIntersecting ? "add" : "delete"](target);
    rowsInView.forEach(drawRow);
  },
  { root: $("#scroller"), rootMargin: "400px" },
);
new ResizeObserver(() => rowsInView.forEach(drawRow)).observe($("#rows"));

/** The frame under the pointer; with `snap`, the edge of a mark that is close to it. */
function pointedFrame({ svg, lane }, { clientX }, snap) {
  const { left, width } = svg.getBoundingClientRect();
  const frame = clamp(Math.floor(((clientX - left) / width) * clip.frames), 0, lastFrame);
  // Where frames are wide enough to hit, snapping would only put some out of reach.
  if (!snap || edge(1, width) > 2 * SNAP) return frame;
  const distance = (to) => Math.abs(middle(to, width) - (clientX - left));
  const near = lane.marks().flatMap(({ start, end }) => [start, end]).filter((to) => distance(to) <= SNAP);
  return near.sort((a, b) => distance(a) - distance(b))[0] ?? frame;
}

function showTip(row, event) {
  const frame = pointedFrame(row, event, true);
  const here = row.lane.marks().filter(({ start, end }) => start <= frame && frame <= end);
  const words = here.map(({ words, start, end }) => (start < end ? `${words} ${start}–${end}` : words));
  tip.textContent = [`Frame ${frame}`, ...new Set(words)].join("\n");
  tip.hidden = false;
  tip.style.left = `${Math.min(event.clientX + 12, innerWidth - 190)}px`;
  tip.style.top = `${event.clientY - tip.offsetHeight - 8}px`;
}

function makeRow(kind, lane, ...name) {
  const svg = shape("svg", {});
  const row = Object.assign(element("div", `row ${kind}`, element("div", "name", ...name), svg), { svg, lane });
  // A finger may be starting to scroll, so it seeks only by a tap or by moving sideways.
  let press = null;
  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    svg.setPointerCapture(event.pointerId);
    press = { x: event.clientX, y: event.clientY, finger: event.pointerType !== "mouse", drags: false };
    if (!press.finger) seek(pointedFrame(row, event, true));
  });
  svg.addEventListener("pointermove", (event) => {
    if (!press) return showTip(row, event);
    const [across, down] = [Math.abs(event.clientX - press.x), Math.abs(event.clientY - press.y)];
    press.drags ||= press.finger ? across > Math.max(10, 2 * down) : across >= 3; // not a shaky click
    if (!press.drags) return;
    tip.hidden = true;
    seek(pointedFrame(row, event, false));
  });
  svg.addEventListener("pointerup", (event) => {
    if (press?.finger && !press.drags && Math.abs(event.clientY - press.y) < 10) seek(pointedFrame(row, event, true));
  });
  svg.addEventListener("lostpointercapture", () => (press = null));
  svg.addEventListener("pointerleave", () => (tip.hidden = true));
  nearView.observe(row);
  return row;
}

/** A track's own row, and one for each of its telling attributes. */
function trackRows(track) {
  const { layer, group } = track;
  const title = layer.name === "gold" ? element("b", "", track.name) : `${titleOf(track)} `;
  const telling = layer.name === "gold" ? !track.name.startsWith(track.label) : track.label !== group.label;
  const name = element("span", "", title, telling ? track.label : "");
  name.title = `${titleOf(track)}, labelled ${track.label}`;
  if (layer.name === "submission") name.title += `, with id ${track.id} in the file`;
  return (track.rows = [
    makeRow(layer.name, trackLane(track), element("i", "swatch"), name),
    ...track.telling.map((attribute) => makeRow(`attribute ${layer.name}`, attributeLane(track, attribute), element("span", "", attribute[0]))),
  ]);
}

function eventRows(events) {
  const row = (name, chosen) => (chosen.length ? makeRow("events", eventLane(chosen), element("span", "", name)) : []);
  return [row("Events", events.filter((e) => !e.fault)), row("Faults in the start", events.filter((e) => e.fault))].flat();
}

const ruler = makeRow("ruler", rulerLane, element("span", "", `${clip.actors.length} object${clip.actors.length === 1 ? "" : "s"}`));
const chart = charted.length ? makeRow("chart", chartLane) : null;
const claimRows = ["wanted", "given"].map((side) => makeRow(side, claimLane(side), element("i", "swatch"), element("b", "", capital(side))));
const contrast = Object.assign(element("div"), { id: "contrast" });
$("#pinned").append(ruler, contrast);

// In a low window, a pinned chart would leave no room for the tracks.
const tall = matchMedia("(min-height: 860px)");
const placeChart = () => chart && $("#pinned")[tall.matches ? "append" : "after"](chart);
tall.addEventListener("change", placeChart);
placeChart();

const ofTheClip = eventRows(clip.events.filter((event) => !event.actors.length));
if (ofTheClip.length) $("#rows").append(element("div", "group", ...ofTheClip));
// The task's own objects come first.
const listed = groups.toSorted((a, b) => Boolean(b.target) - Boolean(a.target));
for (const group of listed) {
  const heading = group === strays ? element("div", "row", element("div", "name", element("b", "", group.name))) : "";
  group.node = element("div", "group", heading, ...group.tracks.flatMap(trackRows), ...eventRows(group.events));
  group.node.addEventListener("click", ({ target }) => {
    const again = state.selected === group && target.closest(".name");
    select(again ? null : group);
  });
  $("#rows").append(group.node);
}

function revealGroup({ node }) {
  const [scroller, covered] = [$("#scroller"), $("#pinned").offsetHeight];
  const legend = getComputedStyle($("#legend")).position === "sticky" ? $("#legend").offsetHeight : 0;
  const lowest = node.offsetTop + node.offsetHeight + legend - scroller.clientHeight;
  const highest = node.offsetTop - covered;
  if (scroller.scrollTop < lowest || scroller.scrollTop > highest) scroller.scrollTop = highest;
}

watch(["frame"], () => {
  for (const playhead of document.querySelectorAll(".playhead")) playhead.style.setProperty("--at", middle(state.frame, 1));
  $(".playhead span").textContent = state.frame;
});
watch(["layers"], () => {
  for (const { rows, layer } of tracks) for (const row of rows) row.hidden = !layer.on && layer.name !== "gold";
});
watch(["failure"], () => {
  const sides = state.failure ? [state.failure.wanted, state.failure.given] : [];
  contrast.replaceChildren(...sides.map(({ layer }, index) => element("div", layer.name, claimRows[index])));
  claimRows.forEach(redrawRow);
});
watch(["selected"], () => {
  for (const group of groups) group.node.classList.toggle("selected", group === state.selected);
  if (state.selected) revealGroup(state.selected);
});
if (chart) {
  watch(["frame", "selected"], () => chart.firstChild.replaceChildren(...chartCaption()));
  watch(["layers", "selected"], () => redrawRow(chart));
}
