// What the timeline's rows draw. A frame takes an equal share of the width, and marks sit at its
// middle. A lane is {draw(width), marks}: marks are the frames that a pointer snaps to.

const MIDDLE = 9;
const edge = (frame, width) => (frame / clip.frames) * width;
const middle = (frame, width) => edge(frame + 0.5, width);

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const path = (kind, pieces, more) => shape("path", { class: kind, d: pieces.join(""), ...more });

function bars(spans, width, top, height) {
  return spans.map(([start, end]) => {
    const length = Math.max(edge(end + 1 - start, width), 1);
    return `M${edge(start, width)} ${top}h${length}v${height}h${-length}z`;
  });
}

function diamonds(frames, width, size) {
  const around = `l${size} ${size} ${-size} ${size} ${-size} ${-size}z`;
  return frames.map((frame) => `M${middle(frame, width)} ${MIDDLE - size}${around}`);
}

/** The parts of `spans` that are not in `holes`, each of which lies within one of them. */
function without(spans, holes) {
  const starts = [...spans.map(([start]) => start), ...holes.map(([, end]) => end + 1)];
  const ends = [...spans.map(([, end]) => end), ...holes.map(([start]) => start - 1)];
  for (const frames of [starts, ends]) frames.sort((a, b) => a - b);
  return starts.map((start, index) => [start, ends[index]]).filter(([start, end]) => start <= end);
}

/** Keyframes that are too close to tell apart become a chain: a bar, with as many as fit on it. */
function keyMarks(frames, width) {
  const runs = [];
  frames.forEach((frame, index) => {
    if (index && edge(frame - frames[index - 1], width) < 8) runs.at(-1).push(frame);
    else runs.push([frame]);
  });
  const spaced = (run) => {
    let last = -Infinity;
    const fits = (frame) => edge(Math.min(frame - last, run.at(-1) - frame), width) >= 14;
    return run.filter((frame, index) => (!index || index === run.length - 1 || fits(frame)) && ((last = frame), true));
  };
  const bar = (run) => `M${middle(run[0], width)} ${MIDDLE}H${middle(run.at(-1), width)}`;
  return [
    path("key", diamonds(runs.flatMap(spaced), width, 5)),
    path("run", runs.filter((run) => run.length > 2).map(bar)),
  ];
}

/** Words at the start of the first of these spans that has room for them. */
function caption(words, spans, width) {
  const room = spans.find(([start, end]) => edge(end + 1 - start, width) > 6.2 * words.length + 12);
  return room ? shape("text", { x: edge(room[0], width) + 7, y: MIDDLE, class: "ink" }, words) : [];
}

function trackLane(track) {
  const outside = without([[0, lastFrame]], track.shown);
  const span = (words) => ([start, end]) => ({ words, start, end });
  const point = (words) => (frame) => ({ words, start: frame, end: frame });
  return {
    marks: () => [
      ...track.keys.map(point("keyframe")),
      ...track.outsideKeys.map(point("outside keyframe")),
      ...track.occluded.map(span("occluded")),
      ...outside.map(span("outside")),
      ...(track.astray ?? []).map(span("IoU under 0.5")),
    ],
    draw(width) {
      const dotted = ([start, end]) => `M${edge(start, width)} ${MIDDLE}H${edge(end + 1, width)}`;
      const hatch = { fill: `url(#hatch-${track.layer.name})` };
      return [
        path("outside", outside.map(dotted)),
        path("shown", bars(without(track.shown, track.occluded), width, 5, 8)),
        path("occluded", bars(track.occluded, width, 5, 8), hatch),
        path("astray", bars(track.astray ?? [], width, 14, 2)),
        ...keyMarks(track.keys, width),
        path("key hollow", diamonds(track.outsideKeys, width, 4)),
      ];
    },
  };
}

function attributeLane(track, [name, changes]) {
  const values = changes.flatMap(([from, value], index) => {
    const until = (changes[index + 1]?.[0] ?? clip.frames) - 1;
    const spans = track.shown.map(([start, end]) => [Math.max(start, from), Math.min(end, until)]);
    return spans.filter(([start, end]) => start <= end).map(([start, end]) => ({ words: `${name}: ${value}`, value, start, end }));
  });
  return {
    marks: () => values,
    draw: (width) =>
      values.flatMap(({ value, start, end }) => {
        const span = [[start, end - Math.min(0.5, 1 / edge(1, width))]]; // a pixel apart from the next
        const kind = ["", "false"].includes(value.toLowerCase()) ? "value" : "value set";
        return [path(kind, bars(span, width, 2.5, 13)), caption(value, span, width)].flat();
      }),
  };
}

/** What the failure on show wanted, or what it was given. */
function claimLane(side) {
  const claim = () => state.failure?.[side] ?? { words: "", spans: [] };
  return {
    marks: () => claim().spans.map(([start, end]) => ({ words: claim().words, start, end })),
    draw(width) {
      const { spans, words } = claim();
      const gaps = without([[0, lastFrame]], spans);
      const text = (said) => {
        const before = spans.length && edge(spans[0][0], width) > 6.2 * said.length + 12;
        const leading = before ? shape("text", { x: edge(spans[0][0], width) - 7, y: MIDDLE, class: "ink", "text-anchor": "end" }, said) : [];
        return [caption(said, spans, width), caption(said, gaps.filter(([start]) => start || !spans.length), width), leading].flat();
      };
      return [path("claim", bars(spans, width, 2, 14)), ...[sentence(claim()), words].flatMap(text).slice(0, 1)];
    },
  };
}

function eventLane(events) {
  const ordered = events.toSorted((a, b) => a.start - b.start);
  const spansOf = (chosen) => ordered.filter(chosen).map(({ start, end }) => [start, end]);
  return {
    marks: () => events,
    draw(width) {
      const points = ordered.filter((event) => !event.fault && event.start === event.end);
      const lasting = spansOf((event) => !event.fault && event.start < event.end);
      const dot = ({ start }) => `M${middle(start, width) - 2.5} ${MIDDLE}a2.5 2.5 0 1 1 0 .01z`;
      // An event is named where there is room before the next one. The rest show on hovering.
      const names = ordered.flatMap(({ words, start, fault }, index) => {
        const x = middle(start, width) + 7;
        const next = ordered[index + 1];
        const length = 6 * words.length;
        const text = (more) => shape("text", { y: MIDDLE, class: fault ? "fault" : "", ...more }, words);
        if (x + length < (next ? middle(next.start, width) : width)) return text({ x });
        const alone = !next && !index && x - 14 > length;
        return alone ? text({ x: x - 14, "text-anchor": "end" }) : [];
      });
      return [
        path("lasting", bars(lasting, width, 2, 14)),
        path("fault", bars(spansOf((event) => event.fault), width, 2.5, 13)),
        path("event", points.map(dot)),
        ...names,
      ];
    },
  };
}

const rulerLane = {
  marks: () => clip.failures.map(({ name, frame }) => ({ words: `failed: ${name}`, start: frame, end: frame })),
  draw(width) {
    const steps = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 2e4];
    const step = steps.find((frames) => edge(frames, width) >= 56) ?? 5e4;
    const ticks = Array.from({ length: Math.floor(lastFrame / step) + 1 }, (_, n) => n * step);
    const number = (frame) => shape("text", { x: middle(frame, width), y: 12, "text-anchor": "middle" }, frame);
    return [
      path("tick", ticks.map((frame) => `M${middle(frame, width)} 22v5`)),
      ...ticks.map(number),
      path("failure", clip.failures.map(({ frame }) => `M${middle(frame, width)} 28l-6-8h12z`)),
    ];
  },
};
