// The address holds what is on screen, so that it can be reloaded or shared. What is as the page
// opens by itself is left out: the first failed check, and its object.

const hashOptions = () => new URLSearchParams(location.hash.slice(1));

// A page cannot see whether its gallery lies beside it, so it leads back only if it was reached
// from there. That is kept with the history, and so is not shared with the address.
const galleryState = hashOptions().get("gallery") ?? history.state?.galleryState ?? null;
const toGallery = $(".back[hidden]");
if (galleryState === null) toGallery?.remove();
else if (toGallery) Object.assign(toGallery, { hidden: false, hash: galleryState });

function followAddress() {
  const options = hashOptions();
  const failure = options.has("check") ? clip.failures.find(({ name }) => name === options.get("check")) : clip.failures[0];
  const group = groups.find(({ name }) => name === options.get("object"));
  if (failure && !group) showFailure(failure);
  else update({ failure: null, selected: group ?? null });
  update({ zoom: options.has("zoom") });
  const frame = Number.parseInt(options.get("frame"), 10);
  seek(Number.isNaN(frame) ? (state.failure?.frame ?? 0) : frame);
}

let recentWrites = 0;
let nextWrite;
function writeAddress() {
  clearTimeout(nextWrite);
  if (state.playing) return;
  // Browsers refuse more than about 100 changes in ten seconds.
  if (recentWrites >= 30) nextWrite = setTimeout(replaceAddress, 300);
  else replaceAddress();
}

function replaceAddress() {
  recentWrites += 1;
  setTimeout(() => (recentWrites -= 1), 10_000);
  const options = new URLSearchParams({ frame: player.wanted() });
  if (state.selected && !state.failure) options.set("object", state.selected.name);
  else if (state.failure !== (clip.failures[0] ?? null)) options.set("check", state.failure?.name ?? "");
  if (state.zoom) options.set("zoom", 1);
  history.replaceState({ galleryState }, "", `#${options}`);
}

addEventListener("hashchange", followAddress);
followAddress();
watch(["frame", "playing", "selected", "zoom"], writeAddress);
writeAddress();
