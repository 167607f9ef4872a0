// A browser moves a slider as soon as a finger lands on it. This holds it back until the finger shows what it wants.

const INTENT_PIXELS = 8;

/**
 * A tap or a sideways drag sets a slider of the panel. A finger that scrolls the panel leaves it alone.
 * @param {HTMLElement} panel
 */
export function guardSliders(panel) {
  /** @type {{slider: HTMLInputElement, start: Touch, kept: string, wanted: string, scrolls: boolean} | null} */
  let held = null;
  const letGo = (/** @type {boolean} */ sets) => {
    const released = held;
    held = null;
    if (!released || !sets || released.wanted === released.kept) return;
    released.slider.value = released.wanted;
    released.slider.dispatchEvent(new Event("input", {bubbles: true}));
  };
  const early = {capture: true, passive: true};

  panel.addEventListener("touchstart", ({target, changedTouches: [start]}) => {
    if (!(target instanceof HTMLInputElement && target.type === "range")) return;
    held = {slider: target, start, kept: target.value, wanted: target.value, scrolls: false};
  }, early);
  panel.addEventListener("input", (event) => {
    if (event.target !== held?.slider) return;
    event.stopPropagation();
    [held.wanted, held.slider.value] = [held.slider.value, held.kept];
  }, early);
  panel.addEventListener("touchmove", ({changedTouches: [now]}) => {
    if (!held || held.scrolls) return;
    const [across, down] = [Math.abs(now.clientX - held.start.clientX), Math.abs(now.clientY - held.start.clientY)];
    if (Math.max(across, down) < INTENT_PIXELS) return;
    if (down >= across) held.scrolls = true;
    else letGo(true);
  }, early);
  panel.addEventListener("touchend", () => letGo(!held?.scrolls), early);
  panel.addEventListener("touchcancel", () => letGo(false), early);
}
