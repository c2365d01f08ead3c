// Keeps the screen on. Plain HTTP gets no wake lock, but a browser may stay awake while a live video plays.

const video = document.querySelector("video");
let lock = null;

export async function keepAwake() {
  if (document.hidden) return;
  try {
    if (navigator.wakeLock) {
      if (lock?.released !== false) lock = await navigator.wakeLock.request("screen");
    } else if (video.paused) {
      const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
      const context = canvas.getContext("2d");
      video.srcObject = canvas.captureStream();
      context.fillRect(0, 0, 2, 2);
      await video.play();
    }
  } catch {
    // This browser will sleep, and the link is back as soon as it wakes.
  }
}

addEventListener("visibilitychange", keepAwake);
keepAwake();
