// Keeps a phone from locking while it is the box's screen.
//
// Browsers give a wake lock only to HTTPS and to localhost. Elsewhere, a playing video does the same.
// Chrome counts a hidden one only if it has a sound track and is not muted, so awake.mp4 has a silent
// one, and can start only from a tap. docs/dev/page.md says how it is made.

const REWIND_SECONDS = 2;

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  update();
}

function update() {
  const awake = wanted && !document.hidden;
  if (!navigator.wakeLock) return awake ? play() : video?.pause();
  if (awake) lock ??= navigator.wakeLock.request("screen").catch(() => (lock = null));
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

function play() {
  video ??= silentVideo();
  // Until the first tap the browser refuses, so each tap tries again.
  if (video.paused) video.play().catch(() => {});
}

function silentVideo() {
  const made = Object.assign(document.createElement("video"), { hidden: true, playsInline: true });
  // Safari lets the screen sleep under a video that has `loop`, so this one is wound back instead.
  made.ontimeupdate = () => {
    if (made.currentTime > REWIND_SECONDS) made.currentTime = 0;
  };
  // Otherwise an iPhone would stop the music that it is playing.
  if ("audioSession" in navigator)
    Object.assign(Object(navigator.audioSession), { type: "ambient" });
  made.src = "awake.mp4";
  return document.body.appendChild(made);
}

for (const kind of ["click", "keyup", "visibilitychange"]) document.addEventListener(kind, update);
