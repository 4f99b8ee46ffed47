// The files that a reader of each table sees just after one event, and the rows that a program
// gets.
'use strict';

const kMostFilesListed = 200;
const kMostTablesListed = 20;

/** The positions of the events that change what readers see, ascending. */
const tableChanges = [
  ...new Set(
      run.readTables.length > 0 ?
          run.readTables.flatMap(table => table.states).map(state => state.from) :
          run.tables.flatMap(table => [...table.files, ...table.missing])
              .flatMap(file => [file.from, file.until ?? -1]))
].filter(isDrawn).sort((a, b) => a - b);

/** @param {string} name @param {...(string|Node)} content */
function make(name, ...content) {
  const made = document.createElement(name);
  made.append(...content);
  return made;
}

/** @param {TableFile} file */
function isWrong(file) {
  return file.isDamaged || (file.attempt !== null && !run.attempts[file.attempt].mayBeSeen);
}

/** @param {TableFile} file */
function fileCard(file) {
  const attempt = file.attempt === null ? null : run.attempts[file.attempt];
  const facts = [
    attempt && `attempt ${attempt.label}, ${attempt.fate}`,
    file.origin,
    `${file.bytes} bytes`,
    isDrawn(file.from) && `since ${timeText(file.from)}`,
  ];
  const card = make(
      'li', (isWrong(file) ? '✗ ' : '') + file.name,
      make('small', facts.filter(fact => fact).join(' · ')));
  if (attempt) Object.assign(card.style, {background: colourOf(attempt), color: kInkOnAttempts});
  if (isWrong(file)) card.className = 'wrong';
  return card;
}

/** @param {TableFile} file */
function missingCard(file) {
  const whose = file.attempt === null ?
      'a file that the job was to replace' :
      `the file of the accepted attempt ${run.attempts[file.attempt].label}`;
  const name = file.name.slice(file.name.lastIndexOf('/') + 1);
  const facts = [whose, `last written as ${file.name}`, `missing since ${timeText(file.from)}`];
  const card = make('li', `✗ missing: ${name}`, make('small', facts.join(' · ')));
  card.className = 'wrong missing';
  return card;
}

/** @param {ReadTable} table @param {number} position */
function rowsAt({name, columns, states}, position) {
  const state = states.filter(each => each.from <= position).pop();
  if (!state) return [make('h3', `${name}: not created yet`)];
  const count = `${state.count} ${state.count === 1 ? 'row' : 'rows'}`;
  const heading =
      make('h3', `${state.isWrong ? '✗ ' : ''}${name}${state.trouble ? '' : `: ${count}`}`);
  if (state.trouble) return [heading, make('p', state.trouble)];
  /** @param {string} cell @param {string[]} values */
  const line = (cell, values) => make('tr', ...values.map(value => make(cell, value)));
  const rows = make('table', line('th', columns), ...state.rows.map(row => line('td', row)));
  const more = state.count - state.rows.length;
  return [heading, rows, ...(more > 0 ? [make('p', `and ${more} more`)] : [])];
}

/**
 * Wrong files come first, so that a long list cannot hide them.
 * @param {number} position
 */
function showTables(position) {
  const isCurrent = (/** @type {TableFile} */ file) =>
      file.from <= position && position < (file.until ?? Infinity);
  const tables = run.tables.map(({name, files, missing}) => {
    const seen = files.filter(isCurrent);
    const [wrong, lacking] = [seen.filter(isWrong), missing.filter(isCurrent)];
    return {name, seen, wrong, lacking, isSound: Number(wrong.length + lacking.length === 0)};
  });
  tables.sort((a, b) => a.isSound - b.isSound);
  const parts = tables.slice(0, kMostTablesListed).flatMap(({name, seen, wrong, lacking}) => {
    const listed = [...wrong, ...seen.filter(file => !isWrong(file))].slice(0, kMostFilesListed);
    const list =
        make('ul', ...lacking.slice(0, kMostFilesListed).map(missingCard), ...listed.map(fileCard));
    list.className = 'files';
    if (seen.length > listed.length)
      list.append(make('li', `and ${seen.length - listed.length} more`));
    const counts = [
      `${seen.length} ${seen.length === 1 ? 'file' : 'files'}`,
      wrong.length > 0 && `${wrong.length} wrong`,
      lacking.length > 0 && `${lacking.length} missing`,
    ];
    return [make('h3', `${name}: ${counts.filter(count => count).join(', ')}`), list];
  });
  if (tables.length > kMostTablesListed)
    parts.push(make('p', `and ${tables.length - kMostTablesListed} more tables`));
  byId('tables', HTMLElement)
      .replaceChildren(...run.readTables.flatMap(table => rowsAt(table, position)), ...parts);
}
