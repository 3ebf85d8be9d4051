const usualStart = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -';
/** Move numbers, annotations and checks, which one program writes otherwise than the next. */
const notMoves = /\b\d+\.|\$\d+|[.…!?+#]/g;

/** A game's opening position and main line, in one spelling. Undefined if it has no moves. */
export function playOf(mainLine: string, fen = usualStart): string | undefined {
  const moves = mainLine
    .replace(notMoves, ' ')
    .replace(/\s+/g, ' ')
    .replaceAll('0-0-0', 'O-O-O')
    .replaceAll('0-0', 'O-O')
    .trim();
  // The last two fields only count the moves so far.
  return moves === '' ? undefined : `${fen.trim().split(/\s+/, 4).join(' ')}\n${moves}`;
}
