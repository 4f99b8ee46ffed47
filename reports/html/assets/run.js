// The run, as diagram_data.cpp writes it. The page knows an event by its position in `events`; a
// position outside that list belongs to a part of the run that is not drawn. Times are
// microseconds.
'use strict';

/** @typedef {[host: number, event: number, time: number]} Departure */
/**
 * The mark is "m" for a message, "x" a lost one, "c" a change to a store and "f" any other fact.
 * @typedef {[time: number, lane: number, host: number, mark: string, inSlice: number, text: string,
 *            departure?: Departure]} EventRow
 */
/**
 * @typedef {{label: string, host: number, row: number, from: number, until: number,
 *            givenUp: ?number, fate: string, isAccepted: boolean, mayBeSeen: boolean,
 *            colour: number, matters: boolean}} Attempt
 * @typedef {{kind: string, host: number, from: number, until: number, text: string}} Fault
 * @typedef {{name: string, bytes: number, from: number, until: ?number, attempt: ?number,
 *            origin: string, isDamaged: boolean}} TableFile
 * @typedef {{from: number, rows: string[][], count: number, trouble: string,
 *            isWrong: boolean}} ReadState
 * @typedef {{name: string, columns: string[], states: ReadState[]}} ReadTable
 */
/**
 * @type {{skipped: number, total: number, hosts: {name: string, isStore: boolean}[],
 *         attempts: Attempt[], faults: Fault[], story: {event: number, isBreach: boolean}[],
 *         tables: {name: string, files: TableFile[], missing: TableFile[]}[],
 *         readTables: ReadTable[], events: EventRow[]}}
 */
const run = JSON.parse(byId('run', HTMLScriptElement).text);
const events = run.events.map(
    ([time, lane, host, mark, inSlice, text, departure]) =>
        ({time, lane, host, mark, inSlice: inSlice === 1, text, departure}));
const lastEvent = events.length - 1;

/** The attempts whose bytes readers see at some time, and should not. */
const culprits =
    new Set(run.tables.flatMap(table => table.files)
                .flatMap(file => file.attempt === null ? [] : run.attempts[file.attempt])
                .filter(attempt => !attempt.mayBeSeen));

const kInkOnAttempts = '#1b1f24';

/** Light enough for black text, and told apart under the common kinds of colour blindness. */
const kAttemptColours =
    ['#8ecbf0', '#f2bd54', '#6fd0b3', '#e3abcb', '#f3ec84', '#b3b8f2', '#f0a477', '#c3dc8f'];

/** @template T @param {string} id @param {new() => T} type @returns {T} */
function byId(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page lacks #${id}`);
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @param {number} position */
function isDrawn(position) {
  return position >= 0 && position <= lastEvent;
}

/** @param {Attempt} attempt */
function colourOf(attempt) {
  return kAttemptColours[attempt.colour % kAttemptColours.length];
}

/** @param {number} micros @param {number} digits */
function secondsText(micros, digits = 3) {
  return `${(micros / 1e6).toFixed(digits)} s`;
}

/** @param {number} position */
function timeText(position) {
  if (isDrawn(position)) return secondsText(events[position].time);
  return position < 0 ? 'an earlier time' : 'a later time';
}

/** @param {Attempt} attempt */
function attemptText(attempt) {
  const zombie = attempt.givenUp === null ?
      '' :
      `, ${attempt.isAccepted ? 'given up' : 'a zombie'} from ${timeText(attempt.givenUp)}`;
  const harm = culprits.has(attempt) ? ' Readers see its bytes, and should not.' : '';
  return `Attempt ${attempt.label} on ${run.hosts[attempt.host].name}: from ` +
      `${timeText(attempt.from)} to ${timeText(attempt.until)}${zombie}; ${attempt.fate}.${harm}`;
}

/**
 * The event, and the attempts in focus that its host is running.
 * @param {number} position
 */
function eventText(position) {
  const {time, host, text, inSlice} = events[position];
  const running = run.attempts.filter(
      each =>
          each.host === host && each.matters && each.from <= position && position <= each.until);
  return [
    `Event ${run.skipped + position + 1} at ${secondsText(time, 6)}, ${run.hosts[host].name}: ` +
        text + (inSlice ? '' : ' (outside the causal slice)'),
    ...running.slice(0, 4).map(attemptText),
  ].join('\n');
}
