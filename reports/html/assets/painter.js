// Draws the part of the diagram that is in view.
'use strict';

const kFont = '12px system-ui, sans-serif';
const kLabelHeight = 15;

/** More arrows than this are a grey smear, and slow to draw. */
const kMostArrows = 1500;

/** The colours that page.css has for the light or the dark mode, whichever is on. */
function currentPalette() {
  const style = getComputedStyle(document.documentElement);
  const of = (/** @type {string} */ name) => style.getPropertyValue('--' + name).trim();
  return {
    paper: of('paper'),
    ink: of('ink'),
    muted: of('muted'),
    panel: of('panel'),
    card: of('card'),
    axis: of('axis'),
    faint: of('faint'),
    slice: of('slice'),
    fault: of('fault'),
    faultFill: of('fault-fill'),
    breach: of('breach'),
    breachFill: of('breach-fill'),
  };
}

class Painter {
  /** @param {CanvasRenderingContext2D} pen @param {TimeAxis} axis @param {Lanes} lanes */
  constructor(pen, axis, lanes) {
    this.pen = pen;
    this.axis = axis;
    this.lanes = lanes;
    this.colours = currentPalette();
    /** @type {{fault: Fault, x: number, y: number, width: number}[]} */
    this.faultLabels = [];
    this.top = 0;
    this.bottom = 0;
  }

  /** @param {number} scrolled @param {number} height @param {number} selected */
  paint(scrolled, height, selected) {
    const pen = this.pen;
    [this.top, this.bottom] = [scrolled, scrolled + height];
    pen.font = kFont;
    pen.textBaseline = 'middle';
    pen.save();
    pen.translate(0, -scrolled);
    const visible = this.lanes.all.filter(lane => this.shows(lane));
    for (const lane of visible) this.paintLane(lane);
    pen.beginPath();
    pen.rect(kLabelWidth - 8, scrolled, this.axis.width, height);
    pen.clip();
    for (const fault of run.faults) this.paintFaultSpan(fault);
    if (!this.lanes.onlySlice) this.paintEvents(false);
    this.paintEvents(true);
    for (const attempt of run.attempts) this.paintAttempt(attempt);
    this.box(this.axis.xOf(selected) - 0.75, scrolled, 1.5, height, this.colours.ink);
    for (const fault of run.faults) this.paintFaultLabel(fault);
    run.story.forEach((step, i) => this.paintStep(step.event, i + 1, step.isBreach));
    pen.restore();
    this.paintAxis();
  }

  /** @param {Lane|undefined} lane @returns {lane is Lane} */
  shows(lane) {
    return !!lane && lane.top < this.bottom && lane.top + lane.height > this.top;
  }

  /**
   * @param {number} x @param {number} y @param {number} w @param {number} h @param {string} fill
   */
  box(x, y, w, h, fill) {
    this.pen.fillStyle = fill;
    this.pen.fillRect(x, y, w, h);
  }

  /** @param {string} text @param {number} x @param {number} y @param {string} ink */
  label(text, x, y, ink) {
    this.pen.fillStyle = ink;
    this.pen.fillText(text, x, y);
  }

  /**
   * Its left end and its width, cut to the view.
   * @param {number} from
   * @param {number} until
   */
  extent(from, until) {
    const cut = (/** @type {number} */ position) =>
        clamp(this.axis.xOf(position), kLabelWidth - 12, this.axis.width + 4);
    return [cut(from), Math.max(2, cut(until) - cut(from))];
  }

  /** @param {Lane} lane */
  paintLane(lane) {
    const host = run.hosts[lane.host];
    if (host.isStore) this.box(0, lane.top, this.axis.width, lane.height, this.colours.panel);
    this.box(0, lane.top + lane.height - 1, this.axis.width, 1, this.colours.card);
    this.box(kLabelWidth, lane.line, this.axis.width, 1, this.colours.axis);
    this.pen.fillStyle = this.colours.ink;
    this.pen.fillText(host.name + (host.isStore ? ' (store)' : ''), 8, lane.line, kLabelWidth - 20);
  }

  paintAxis() {
    this.box(0, 0, this.axis.width, kAxisHeight, this.colours.paper);
    this.label(this.axis.isToScale ? 'time' : 'time, not to scale', 8, 11, this.colours.muted);
    const digits = this.axis.timeAt(this.axis.width) - this.axis.timeAt(kLabelWidth) < 2e4 ? 6 : 3;
    for (let x = kLabelWidth; x < this.axis.width - 80; x += 110) {
      this.box(x, 6, 1, kAxisHeight - 6, this.colours.axis);
      this.label(secondsText(this.axis.timeAt(x), digits), x + 4, 11, this.colours.muted);
    }
  }

  /**
   * Those inside the slice, or outside. One mark stands for all on its pixel.
   * @param {boolean} inSlice
   */
  paintEvents(inSlice) {
    const marked = run.hosts.map(() => -1);
    /** @type {number[][]} */
    const arrows = [];
    for (let i = this.axis.eventFrom(kLabelWidth - 8); i <= lastEvent; ++i) {
      const event = events[i];
      const lane = this.lanes.byHost[event.lane];
      if (event.inSlice !== inSlice || !lane) continue;
      const x = this.axis.xOf(i);
      const origin = event.departure && this.lanes.byHost[event.departure[0]];
      if (event.departure && origin && (this.shows(origin) || this.shows(lane))) {
        const start = this.axis.xOfDeparture(event.departure);
        if (start < this.axis.width) arrows.push([start, origin.line, x, lane.line]);
      }
      if (x > this.axis.width || !this.shows(lane)) continue;
      if (event.mark === 'm' || marked[event.lane] === Math.round(x)) continue;
      marked[event.lane] = Math.round(x);
      const ink = inSlice ? this.colours.ink : this.colours.faint;
      if (event.mark === 'c') this.box(x - 3, lane.line - 3, 7, 7, ink);
      if (event.mark === 'f') this.box(x - 0.5, lane.line - 3, 1.5, 7, ink);
      if (event.mark === 'x')
        this.label('×', x - 4, lane.line - 5, inSlice ? this.colours.breach : this.colours.faint);
    }
    this.paintArrows(arrows, inSlice);
  }

  /** @param {number[][]} arrows @param {boolean} inSlice */
  paintArrows(arrows, inSlice) {
    const pen = this.pen;
    pen.strokeStyle = inSlice ? this.colours.slice : this.colours.faint;
    pen.lineWidth = inSlice ? 1 : 0.6;
    pen.globalAlpha = clamp(250 / arrows.length, 0.15, 1);
    for (let i = 0; i < arrows.length; i += Math.ceil(arrows.length / kMostArrows)) {
      const [startX, startY, x, y] = arrows[i];
      const angle = Math.atan2(startY - y, startX - x);
      pen.beginPath();
      pen.moveTo(startX, startY);
      pen.lineTo(x, y);
      pen.moveTo(x + 7 * Math.cos(angle - 0.35), y + 7 * Math.sin(angle - 0.35));
      pen.lineTo(x, y);
      pen.lineTo(x + 7 * Math.cos(angle + 0.35), y + 7 * Math.sin(angle + 0.35));
      pen.stroke();
    }
    pen.lineWidth = pen.globalAlpha = 1;
  }

  /** @param {Attempt} attempt */
  paintAttempt(attempt) {
    const bar = this.shows(this.lanes.byHost[attempt.host]) && this.lanes.barOf(attempt);
    if (!bar) return;
    const pen = this.pen;
    const [x, width] = this.extent(attempt.from, attempt.until);
    const isCulprit = culprits.has(attempt);
    pen.globalAlpha = attempt.matters || isCulprit ? 1 : 0.4;
    this.box(x, bar.top, width, bar.height, colourOf(attempt));
    pen.strokeStyle = kInkOnAttempts;
    if (attempt.matters) pen.strokeRect(x, bar.top, width, bar.height);
    const name = `${attempt.label}, ${attempt.fate}`;
    const caption = (/** @type {string[]} */ texts, /** @type {number} */ end) => {
      const text = texts.find(each => pen.measureText(each).width + 8 < end - start);
      if (!text) return;
      const length = pen.measureText(text).width + 4;
      this.box(start + 2, bar.top + 1, length, bar.height - 2, colourOf(attempt));
      this.label(text, start + 4, bar.top + bar.height / 2 + 1, kInkOnAttempts);
      start += length + 4;
    };
    let start = Math.max(x, kLabelWidth - 8);
    const [since, length] = this.extent(attempt.givenUp ?? attempt.until, attempt.until);
    if (attempt.givenUp !== null) this.hatch(since, bar.top, length, bar.height);
    if (bar.height >= 11 && width > 20) {
      const names = [`attempt ${name}`, name, attempt.label];
      caption(
          isCulprit ?
              [`✗ attempt ${name}: readers see its bytes`, ...names.map(each => `✗ ${each}`)] :
              names,
          x + width);
      start = Math.max(start, since + 10);
      if (attempt.givenUp !== null)
        caption([attempt.isAccepted ? 'given up' : 'zombie'], x + width);
    }
    if (isCulprit) {
      pen.strokeStyle = this.colours.breach;
      pen.lineWidth = 3;
      pen.strokeRect(x - 1, bar.top - 1, width + 2, bar.height + 2);
      pen.lineWidth = 1;
    }
    pen.globalAlpha = 1;
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  hatch(x, y, width, height) {
    this.box(x, y, width, height, '#0003');
    this.pen.beginPath();
    for (let at = x; at + 5 <= x + width; at += 6) {
      this.pen.moveTo(at, y + height);
      this.pen.lineTo(at + 5, y);
    }
    this.pen.stroke();
  }

  /** @param {Fault} fault */
  paintFaultSpan(fault) {
    const lane = this.lanes.byHost[fault.host];
    if (!this.shows(lane) || fault.from === fault.until) return;
    const [x, width] = this.extent(fault.from, fault.until);
    this.box(x, lane.top + 2, width, lane.height - 4, this.colours.faultFill);
    this.pen.strokeStyle = this.colours.fault;
    this.pen.setLineDash([4, 3]);
    this.pen.strokeRect(x, lane.top + 2, width, lane.height - 4);
    this.pen.setLineDash([]);
  }

  /** @param {Fault} fault */
  paintFaultLabel(fault) {
    const lane = this.lanes.byHost[fault.host];
    if (!this.shows(lane) || !isDrawn(fault.from)) return;
    const text = `▼ FAULT ${fault.kind}`;
    const x = this.axis.xOf(fault.from) - 5;
    const width = this.pen.measureText(text).width + 6;
    this.faultLabels.push({fault, x: x - 2, y: lane.top + 3, width});
    this.box(x - 2, lane.top + 3, width, kLabelHeight, this.colours.faultFill);
    this.label(text, x, lane.top + 11, this.colours.fault);
  }

  /** @param {number} position @param {number} step @param {boolean} isBreach */
  paintStep(position, step, isBreach) {
    const lane = isDrawn(position) ? this.lanes.byHost[events[position].lane] : undefined;
    if (!this.shows(lane)) return;
    const pen = this.pen;
    const x = this.axis.xOf(position);
    pen.fillStyle = isBreach ? this.colours.breach : this.colours.ink;
    pen.beginPath();
    pen.arc(x, lane.line, 10, 0, 2 * Math.PI);
    pen.fill();
    pen.textAlign = 'center';
    this.label(String(step), x, lane.line + 1, this.colours.paper);
    pen.textAlign = 'left';
    if (!isBreach) return;
    const left = Math.min(x - 36, this.axis.width - 78);
    this.box(left, lane.top + 3, 76, 15, this.colours.breachFill);
    this.label('✗ violation', left + 4, lane.top + 11, this.colours.breach);
  }
}
