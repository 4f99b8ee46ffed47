// The selected event, and all that the pointer and the keyboard do.
'use strict';

const canvas = byId('diagram', HTMLCanvasElement);
const scroller = byId('lanes', HTMLElement);
const slider = byId('instant', HTMLInputElement);
const details = byId('details', HTMLElement);
const storyRows = [...document.querySelectorAll('.story tr')];
const storyEvents = run.story.map(step => step.event).filter(isDrawn);

let axis = new TimeAxis(false);
let lanes = new Lanes(false);
let selected = 0;
let isPaintDue = false;
/** @type {Painter['faultLabels']} */
let faultLabels = [];

function paint() {
  isPaintDue = false;
  byId('lanes-height', HTMLElement).style.height = `${lanes.height}px`;
  const [width, height] = [scroller.clientWidth, scroller.clientHeight];
  canvas.style.height = `${height}px`;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  axis.width = width;
  const pen = canvas.getContext('2d');
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const painter = new Painter(pen, axis, lanes);
  painter.paint(scroller.scrollTop, height, selected);
  faultLabels = painter.faultLabels;
}

function repaint() {
  if (!isPaintDue) requestAnimationFrame(paint);
  isPaintDue = true;
}

/**
 * Does nothing without a position.
 * @param {number|undefined} position
 */
function select(position) {
  if (position === undefined) return;
  selected = clamp(position, 0, lastEvent);
  const clock = `${timeText(selected)}, after event ${run.skipped + selected + 1}`;
  slider.value = String(selected);
  slider.setAttribute('aria-valuetext', clock);
  byId('clock', HTMLElement).textContent = clock;
  details.textContent = eventText(selected);
  storyRows.forEach((row, i) => {
    if (run.story[i].event === selected)
      row.setAttribute('aria-current', 'step');
    else
      row.removeAttribute('aria-current');
  });
  showTables(selected);
  axis.reveal(selected);
  const lane = lanes.byHost[events[selected].lane];
  if (lane) {
    scroller.scrollTop = clamp(
        scroller.scrollTop, lane.top + lane.height - scroller.clientHeight, lane.top - kAxisHeight);
  }
  repaint();
}

/**
 * The nearest of `positions` in that direction.
 * @param {number[]} positions
 * @param {number} direction
 */
function nextOf(positions, direction) {
  const ahead = positions.filter(position => Math.sign(position - selected) === direction);
  return direction > 0 ? ahead[0] : ahead.pop();
}

/** @param {number} direction @param {boolean} staysInLane */
function nextEvent(direction, staysInLane) {
  for (let i = selected + direction; isDrawn(i); i += direction) {
    if (lanes.onlySlice && !events[i].inSlice) continue;
    if (!staysInLane || events[i].lane === events[selected].lane) return i;
  }
  return undefined;
}

/** @param {number} factor */
function zoomAtSelection(factor) {
  axis.zoom(factor, clamp(axis.xOf(selected), kLabelWidth, axis.width));
  repaint();
}

/**
 * A fault's label or a bar if there is one, and else the lane's nearest event.
 * @param {number} x
 * @param {number} y
 */
function pick(x, y) {
  const label = faultLabels
                    .filter(
                        each => x >= each.x && x <= each.x + each.width && y >= each.y &&
                            y <= each.y + kLabelHeight)
                    .pop();
  if (label) return select(label.fault.from);
  const attempt = run.attempts.find(each => {
    const bar = lanes.barOf(each);
    return bar && y >= bar.top && y <= bar.top + bar.height && x >= axis.xOf(each.from) - 1 &&
        x <= axis.xOf(each.until) + 1;
  });
  if (attempt) {
    details.textContent = attemptText(attempt);
    return;
  }
  const lane = lanes.all.find(each => y >= each.top && y < each.top + each.height);
  const distance = (/** @type {number} */ i) => Math.abs(axis.xOf(i) - x);
  const isInLane = (/** @type {number} */ i) =>
      events[i].lane === lane?.host && (events[i].inSlice || !lanes.onlySlice);
  const step = storyEvents.find(i => isInLane(i) && distance(i) <= 10);
  const near = [...events.keys()].filter(isInLane).sort((a, b) => distance(a) - distance(b));
  select(step ?? near[0]);
}

/** @type {Record<string, () => void>} */
const kKeys = {
  'ArrowLeft': () => select(nextEvent(-1, false)),
  'ArrowRight': () => select(nextEvent(1, false)),
  'ArrowUp': () => select(nextEvent(-1, true)),
  'ArrowDown': () => select(nextEvent(1, true)),
  'p': () => select(nextOf(storyEvents, -1)),
  'n': () => select(nextOf(storyEvents, 1)),
  'Home': () => select(0),
  'End': () => select(lastEvent),
  '+': () => zoomAtSelection(2),
  '=': () => zoomAtSelection(2),
  '-': () => zoomAtSelection(0.5),
  '0': () => zoomAtSelection(0),
};

function listenToDiagram() {
  let dragged = 0;
  canvas.onpointerdown = pointer => {
    dragged = 0;
    canvas.setPointerCapture(pointer.pointerId);
  };
  canvas.onpointermove = pointer => {
    if (pointer.buttons !== 1) return;
    dragged += Math.abs(pointer.movementX);
    axis.pan(pointer.movementX);
    repaint();
  };
  canvas.onclick = click => dragged < 4 && pick(click.offsetX, click.offsetY + scroller.scrollTop);
  canvas.addEventListener('wheel', wheel => {
    if (wheel.ctrlKey || wheel.metaKey)
      axis.zoom(2 ** clamp(-wheel.deltaY / 100, -1, 1), wheel.offsetX);
    else if (Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY))
      axis.pan(-wheel.deltaX);
    else
      return;
    wheel.preventDefault();
    repaint();
  }, {passive: false});
  // The other keys scroll the page, unless the diagram has the focus.
  document.onkeydown = key => {
    const letter = key.key.toLowerCase();
    const action = kKeys[key.key] ?? kKeys[letter];
    if (!action || key.ctrlKey || key.metaKey || key.altKey) return;
    if (key.target !== canvas && letter !== 'n' && letter !== 'p') return;
    key.preventDefault();
    action();
  };
  matchMedia('(prefers-color-scheme: dark)').onchange = repaint;
  scroller.onscroll = repaint;
  addEventListener('resize', repaint);
}

function listenToControls() {
  byId('zoom-in', HTMLElement).onclick = kKeys['+'];
  byId('zoom-out', HTMLElement).onclick = kKeys['-'];
  byId('zoom-all', HTMLElement).onclick = kKeys['0'];
  byId('earlier', HTMLElement).onclick = () => select(nextOf(tableChanges, -1) ?? 0);
  byId('later', HTMLElement).onclick = () => select(nextOf(tableChanges, 1) ?? lastEvent);
  slider.oninput = () => select(slider.valueAsNumber);
  storyRows.forEach((row, i) => row.addEventListener('click', () => select(run.story[i].event)));
  const trueTime = byId('true-time', HTMLInputElement);
  trueTime.onchange = () => {
    axis = new TimeAxis(trueTime.checked);
    paint();
  };
  const onlySlice = byId('only-slice', HTMLInputElement);
  onlySlice.onchange = () => {
    lanes = new Lanes(onlySlice.checked);
    paint();
  };
}

byId('explorer', HTMLElement).hidden = false;
slider.max = String(lastEvent);
if (events.length < run.total) {
  byId('window', HTMLElement).textContent = `Of ${run.total} events, only ${run.skipped + 1} to ${
      run.skipped + events.length} are drawn.`;
}
listenToDiagram();
listenToControls();
paint();
select(
    run.story.find(step => step.isBreach)?.event ?? storyEvents[storyEvents.length - 1] ??
    lastEvent);
