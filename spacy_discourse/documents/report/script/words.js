// Where a unit may be cut.

// After white space, after punctuation that lacks its space, and around each Chinese character.
// An opening bracket stays with what it opens.
const WORD_START = new RegExp(
  `(?<=${SPACE.source})(?!${SPACE.source})` +
    "|(?<=[,;:.!?…—،؛؟，。；：！？、）”》」』])(?=[\\p{L}\\p{Ps}\\p{Pi}])" +
    "|(?<=[\\p{sc=Han}，。；：！？、])(?=[\\p{L}\\p{N}\\p{Ps}\\p{Pi}])" +
    "|(?<![\\p{Ps}\\p{Pi}])(?=\\p{sc=Han})",
  "u",
);

function wordsIn(sheet, range) {
  let position = range.start;
  const pieces = sheet.textOf(range).split(WORD_START);
  const words = pieces.map((piece) =>
    sheet.trimmed({ start: position, end: (position += Array.from(piece).length) }),
  );
  return words.filter((word) => word.start < word.end);
}

// A unit's own words in order. What it embeds counts as one word, so no cut can fall inside that.
function wordsOf(sheet, units, unit) {
  const words = [];
  let position = unit.start;
  for (const inner of units) {
    if (inner === unit || !contains(unit, inner) || inner.start < position) continue;
    words.push(wordsIn(sheet, { start: position, end: inner.start }), inner);
    position = inner.end;
  }
  return [...words, wordsIn(sheet, { start: position, end: unit.end })].flat();
}
