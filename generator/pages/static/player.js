// The clip. The video element is never seen: each picture is copied to a canvas in the same task
// that sets `state.frame` to that picture's own number, so boxes cannot run ahead of it or behind.

/** A function that gives the frame which is due, when playing from this one. */
function clockFrom(position) {
  let before = performance.now();
  return () => {
    const now = performance.now();
    position += ((now - before) / 1000) * clip.fps * state.speed;
    before = now;
    return Math.floor(position);
  };
}

/** Plays the embedded clip. `wanted` is where the last seek or step is bound for. */
function videoPlayer(base64) {
  const video = $("video");
  const picture = $("#picture").getContext("2d");
  let wanted = 0;
  let sought = 0;
  let stampsPictures = false;
  let clock;

  /** `guess` is the frame by the browser's clock, for one that does not stamp its pictures. */
  function present(guess) {
    if (video.readyState < video.HAVE_CURRENT_DATA) return;
    // On a busy page the video moves on before a callback runs. A VideoFrame holds pixels and
    // time together; a stamp between two frames is only the clock again.
    const held = globalThis.VideoFrame ? new VideoFrame(video) : null;
    stampsPictures ||= held?.timestamp > video.duration; // Firefox gives its clock's whole seconds
    const stamp = stampsPictures ? (held.timestamp * clip.fps) / 1e6 : NaN;
    const frame = Math.abs(stamp - Math.round(stamp)) < 0.01 ? Math.round(stamp) : guess;
    picture.drawImage(held ?? video, 0, 0, ...clip.size);
    held?.close();
    if (!video.paused) wanted = frame;
    update({ frame: clamp(frame, 0, lastFrame) });
  }

  function onPicture(_, { mediaTime }) {
    video.requestVideoFrameCallback(onPicture);
    if (!video.seeking) present(video.paused ? sought : Math.round(mediaTime * clip.fps));
  }

  /** One seek at a time, to the middle of the frame, where rounding cannot pick a neighbour. */
  function catchUp() {
    if (video.seeking || video.readyState < video.HAVE_METADATA) return;
    sought = wanted;
    video.currentTime = (wanted + 0.5) / clip.fps;
  }

  /** Without stamps, only a seek tells which picture shows, so playing is a row of seeks. */
  function seekOn() {
    requestAnimationFrame(() => {
      if (!state.playing || video.seeking) return;
      const due = clock();
      if (due >= lastFrame) return seek(lastFrame);
      if (due === wanted) return seekOn();
      wanted = due;
      catchUp();
    });
  }

  video.addEventListener("loadeddata", catchUp, { once: true });
  video.addEventListener("seeked", () => {
    if (video.seeking) return;
    present(sought);
    if (wanted !== sought) catchUp();
    else if (state.playing && stampsPictures) video.play().catch(() => {}); // rejected if a pause comes first
    else if (state.playing) seekOn();
  });
  video.addEventListener("ended", () => state.playing && seek(lastFrame));
  video.addEventListener("error", () => {
    $("#no-video").textContent = "This browser cannot play H.264, so only the boxes are shown.";
    picture.clearRect(0, 0, ...clip.size);
    player = blankPlayer();
    seek(wanted);
  });
  video.requestVideoFrameCallback(onPicture);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  video.src = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
  watch(["speed"], () => (video.playbackRate = state.speed));

  return {
    wanted: () => wanted,
    seek(frame) {
      video.pause();
      wanted = frame;
      catchUp();
    },
    play() {
      clock = clockFrom(wanted);
      catchUp();
    },
  };
}

/** Without a clip, the boxes move on a blank screen. */
function blankPlayer() {
  let timer;
  function tick(clock) {
    timer = requestAnimationFrame(() => {
      const due = clock();
      if (due >= lastFrame) return seek(lastFrame);
      update({ frame: due });
      tick(clock);
    });
  }
  return {
    wanted: () => state.frame,
    seek(frame) {
      cancelAnimationFrame(timer);
      update({ frame });
    },
    play: () => tick(clockFrom(state.frame)),
  };
}

let player = clip.video ? videoPlayer(clip.video) : blankPlayer();

function seek(frame) {
  if (state.playing) update({ playing: false });
  player.seek(clamp(Math.round(frame), 0, lastFrame));
}

function playOrPause() {
  if (state.playing) return seek(player.wanted());
  if (player.wanted() === lastFrame) seek(0);
  update({ playing: true });
  player.play();
}
