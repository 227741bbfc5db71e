// The failed checks. Each has what was wanted and what was given: words, frames and tracks.

const tracksWith = (ids, layer) => ids.flatMap((id) => layer.tracks.find((track) => track.id === id) ?? []);

for (const failure of clip.failures) {
  const { wanted, given, startIds } = failure;
  given.layer = layers.submission;
  given.tracks = tracksWith(failure.ids, given.layer);
  wanted.layer = startIds ? layers.start : layers.gold;
  // Gold has an actor's track, and nothing for a track that should not be there.
  wanted.tracks = startIds ? tracksWith(startIds, wanted.layer) : [layers.gold.tracks[failure.actor] ?? []].flat();
  failure.group = groups[failure.actor] ?? [...given.tracks, ...wanted.tracks][0]?.group ?? null;
}

/** Such as "moving is false in frames 60–120". */
function sentence({ words, spans, dated }) {
  if (!dated) return words;
  const count = spans.reduce((sum, [start, end]) => sum + end + 1 - start, 0);
  if (count <= 1) return count ? `${words} on frame ${spans[0][0]}` : `${words} on no frame`;
  if (spans.length > 3) return `${words} on ${count} frames`;
  return `${words} in frames ${spans.map(([start, end]) => (start < end ? `${start}–${end}` : start)).join(", ")}`;
}

const failedTracks = () => (state.failure ? [...state.failure.wanted.tracks, ...state.failure.given.tracks] : []);
const chosenTracks = () => [...new Set([...failedTracks(), ...(state.selected?.tracks ?? [])])];

function showFailure(failure) {
  for (const { layer } of [failure.wanted, failure.given]) layer.on = layer.tracks.length > 0;
  update({ layers: clip.layers, failure, selected: failure.group });
}

/** The failure on show stays, for as long as the object is one that it is about. */
function select(group) {
  const stays = group && failedTracks().some((track) => track.group === group);
  update(stays ? { selected: state.failure.group } : { selected: group, failure: null });
}
