// The corrections. Each says which units go and which come, and `edited` makes the new record.

const own = (unit, changes) => ({ ...unit, ...changes, score: null, corrected: true });

// The unit of the same level that touches this one, before it (-1) or after it (1).
function neighbour(sheet, units, unit, step) {
  let index = units.indexOf(unit) + step;
  while (units[index]?.depth > unit.depth) index += step;
  const other = units[index];
  if (!other || other.depth !== unit.depth) return undefined;
  const [first, second] = step > 0 ? [unit, other] : [other, unit];
  const gap = sheet.trimmed({ start: first.end, end: second.start });
  const touches = gap.start >= gap.end && sheet.paragraphOf(first) === sheet.paragraphOf(second);
  return touches ? other : undefined;
}

const hostOf = (units, unit) => units.findLast((other) => other !== unit && contains(other, unit));

// The first of `added` is the one to go on with.
const edits = {
  relabel: (unit, label) => ({ removed: [unit], added: [own(unit, { label })] }),
  split: (unit, word) => ({
    removed: [unit],
    added: [own(unit, { start: word.start }), own(unit, { end: word.start })],
  }),
  join: (unit, other) => ({
    removed: [unit, other],
    added: [
      own(unit, { start: Math.min(unit.start, other.start), end: Math.max(unit.end, other.end) }),
    ],
  }),
  embed: (host, first, last) => ({
    removed: [host],
    added: [own(host, { start: first.start, end: last.end }), own(host)],
  }),
  embedBetween: (unit, before, after) => ({
    removed: [before, unit, after],
    added: [own(unit), own(before, { end: after.end })],
  }),
  unembed: (unit, host) => ({ removed: [unit, host], added: [own(host)] }),
  // The only way to say that an element which is not marked is not there.
  acceptEssay(unit, units, labels) {
    const removed = [unit, ...units.filter((other) => other !== unit && isUnsure(other))];
    return { removed, added: removed.map((run) => (isUnsure(run) ? own(run) : run)), labels };
  },
};

// A host starts and ends with words of its own. What a cut leaves at its edge comes out of it.
function withOwnEdges(sheet, others, unit) {
  const range = { ...unit, ...sheet.trimmed(unit) };
  if (range.start >= range.end) return undefined;
  const atEdge = (other) => other.start === range.start || other.end === range.end;
  const inner = others.find((other) => contains(range, other) && atEdge(other));
  if (!inner) return range;
  const rest = inner.start === range.start ? { start: inner.end } : { end: inner.start };
  return withOwnEdges(sheet, others, { ...range, ...rest });
}

function nested(edus) {
  const hosts = [];
  return edus.map((edu) => {
    while (hosts.length && hosts.at(-1).end < edu.end) hosts.pop();
    const depth = hosts.push(edu) - 1;
    if (Boolean(depth) === Boolean(edu.depth)) return { ...edu, depth };
    return own(edu, { depth, label: depth ? "EMBEDDED" : "EDU" });
  });
}

// A sentence has the label of most of it.
function relabelledSentence(sentence, runs) {
  const shares = new Map();
  const parts = runs.filter((run) => overlaps(run, sentence));
  for (const { start, end, label } of parts) {
    const share = Math.min(end, sentence.end) - Math.max(start, sentence.start);
    shares.set(label, (shares.get(label) ?? 0) + share);
  }
  const [[label]] = Array.from(shares).sort((a, b) => b[1] - a[1]);
  const isSet = label !== sentence.label || parts.some((x) => x.label === label && x.corrected);
  return isSet ? own(sentence, { label }) : sentence;
}

// The new record, and the index of the unit to go on with.
function edited(sheet, kind, change) {
  const record = { ...sheet.record, spans: { ...sheet.record.spans } };
  const kept = record.spans[kind].filter((unit) => !change.removed.includes(unit));
  const added = change.added.map((unit) => withOwnEdges(sheet, kept, unit)).filter(Boolean);
  const units = [...kept, ...added].sort((a, b) => a.start - b.start || b.end - a.end);
  record.spans[kind] = kind === EDUS ? nested(units) : units;
  if (kind === RUNS) {
    record.spans.elements = record.spans.elements.map((sentence) =>
      added.some((run) => overlaps(run, sentence)) ? relabelledSentence(sentence, units) : sentence,
    );
    // Of a label that an edit touches, the model's guess no longer counts.
    const touched = change.labels ?? [...change.removed, ...added].map((run) => run.label);
    for (const label of record.presence ? touched : []) {
      const isPresent = units.some((run) => run.label === label);
      record.presence = { ...record.presence, [label]: Number(isPresent) };
    }
  }
  return { record, index: units.indexOf(added[0]) };
}
