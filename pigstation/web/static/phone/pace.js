// Counts the frames that reach the station. If too few do, it makes them smaller.

const LONG_SIDES = [1280, 960, 640];
const PERIOD_MS = 2000;
const WANTED_RATE = 12;
/** A larger size is tried after this many periods in which nearly every frame got through. */
const GOOD_PERIODS = 10;

export class Pace {
  /** Frames a second that reached the station in the last period, or null if it is not known. */
  rate = null;
  #step = 0;
  #goodPeriods = 0;
  #since = performance.now();
  #arrived = 0;
  #dropped = 0;

  get longSide() {
    return LONG_SIDES[this.#step];
  }

  /** Call it for each frame that the camera gives. */
  count(hasArrived) {
    if (hasArrived) this.#arrived += 1;
    else this.#dropped += 1;
    const elapsed = performance.now() - this.#since;
    if (elapsed < PERIOD_MS) return;
    this.#resize((1000 * this.#arrived) / elapsed);
    this.#startPeriod();
  }

  /** After a break, which says nothing about how fast the link is. */
  restart() {
    this.rate = null;
    this.#startPeriod();
  }

  #startPeriod() {
    [this.#since, this.#arrived, this.#dropped] = [performance.now(), 0, 0];
  }

  #resize(rate) {
    this.rate = rate;
    // In dim light the camera itself is slow. Nothing is dropped then, and a smaller size is no help.
    const keepsUp = this.#dropped <= this.#arrived / 4;
    this.#goodPeriods = keepsUp ? this.#goodPeriods + 1 : 0;
    if (rate < WANTED_RATE && !keepsUp) {
      this.#step = Math.min(this.#step + 1, LONG_SIDES.length - 1);
    } else if (this.#goodPeriods >= GOOD_PERIODS) {
      [this.#step, this.#goodPeriods] = [Math.max(this.#step - 1, 0), 0];
    }
  }
}
