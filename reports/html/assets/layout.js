// Where things are in the diagram. A place is a fraction of the whole run's width.
'use strict';

const kLabelWidth = 130;
const kAxisHeight = 22;
const kRightMargin = 16;

/** The places of the events, and the part of them that is in view. */
class TimeAxis {
  /** @param {boolean} isToScale */
  constructor(isToScale) {
    this.isToScale = isToScale;
    this.from = 0;
    this.span = 1;
    this.width = 1;
    const gaps = events.map((event, i) => {
      const waited = i === 0 ? 0 : event.time - events[i - 1].time;
      return isToScale ? waited : (event.inSlice ? 1 : 0.3) + Math.log2(1 + waited / 1000) / 2;
    });
    // Milliseconds of work lie between half-minutes of waiting, so by default the story's steps
    // share half the width.
    const told = run.story.filter(step => !isToScale && isDrawn(step.event));
    const untold = gaps.reduce((sum, gap) => sum + gap, 0);
    for (const step of told) {
      // A change stays beside the arrival of the request that made it.
      let first = step.event;
      while (first > 0 && events[first].mark === 'c') --first;
      gaps[first] += untold / Math.max(told.length, 8);
      if (first < step.event - 1) gaps[step.event] += untold / 60;
    }
    this.whole = gaps.reduce((sum, gap) => sum + gap, 0) || 1;
    let sum = 0;
    this.places = gaps.map(gap => (sum += gap) / this.whole);
  }

  /** @param {number} position */
  xOf(position) {
    return this.xAt(this.places[clamp(position, 0, lastEvent)]);
  }

  /** @param {Departure} departure */
  xOfDeparture([, event, time]) {
    return this.isToScale ? this.xAt((time - events[0].time) / this.whole) : this.xOf(event);
  }

  /** @param {number} place */
  xAt(place) {
    return kLabelWidth + (place - this.from) / this.span * this.pixels();
  }

  /** @param {number} x */
  placeAt(x) {
    return this.from + (x - kLabelWidth) / this.pixels() * this.span;
  }

  pixels() {
    return Math.max(1, this.width - kLabelWidth - kRightMargin);
  }

  /**
   * The first event at or right of `x`, or else the last.
   * @param {number} x
   */
  eventFrom(x) {
    const place = this.placeAt(x);
    let [low, high] = [0, lastEvent];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = this.places[middle] < place ? [middle + 1, high] : [low, middle];
    }
    return low;
  }

  /** @param {number} x */
  timeAt(x) {
    return this.isToScale ? events[0].time + this.placeAt(x) * this.whole :
                            events[this.eventFrom(x)].time;
  }

  /**
   * Keeps what is at `x` in its place.
   * @param {number} factor
   * @param {number} x
   */
  zoom(factor, x) {
    const anchor = this.placeAt(x);
    this.span = clamp(this.span / factor, Math.min(1, 8 / this.whole), 1);
    this.pan(x - this.xAt(anchor));
  }

  /** @param {number} pixels */
  pan(pixels) {
    this.from = clamp(this.from - pixels / this.pixels() * this.span, 0, 1 - this.span);
  }

  /** @param {number} position */
  reveal(position) {
    const x = this.xOf(position);
    if (x < kLabelWidth || x > this.width - kRightMargin)
      this.pan(kLabelWidth + this.pixels() / 2 - x);
  }
}

/** @typedef {{host: number, top: number, line: number, height: number, rowHeight: number}} Lane */

/** A lane for each host that has an event. Those of the story come first, and then the stores. */
class Lanes {
  /** @param {boolean} onlySlice */
  constructor(onlySlice) {
    this.onlySlice = onlySlice;
    const rows = run.hosts.map(() => 0);
    for (const attempt of run.attempts) {
      if (onlySlice && !attempt.matters) continue;
      rows[attempt.host] = Math.max(rows[attempt.host], attempt.row + 1);
    }
    const told = new Set(run.story.flatMap(step => events[step.event]?.host ?? []));
    const used = new Set(events.filter(each => each.inSlice || !onlySlice).map(each => each.lane));
    const rank = (/** @type {number} */ host) => {
      if (run.hosts[host].isStore) return 1;
      return told.has(host) ? 0 : 2;
    };
    /** @type {(Lane|undefined)[]} */
    this.byHost = [];
    this.height = kAxisHeight;
    this.all = [...used].sort((a, b) => rank(a) - rank(b) || a - b).map(host => {
      const rowHeight = Math.min(18, 108 / rows[host]);
      const top = this.height;
      this.height += 46 + rows[host] * rowHeight;
      return this.byHost[host] = {host, top, line: top + 30, height: this.height - top, rowHeight};
    });
  }

  /**
   * The top and the height of its bar, if that is drawn.
   * @param {Attempt} attempt
   */
  barOf(attempt) {
    const lane = this.byHost[attempt.host];
    if (!lane || (this.onlySlice && !attempt.matters)) return null;
    return {
      top: lane.line + 12 + attempt.row * lane.rowHeight,
      height: Math.max(1, lane.rowHeight - 2)
    };
  }
}
