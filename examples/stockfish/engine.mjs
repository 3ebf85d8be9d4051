// Talks to one Stockfish process, which also serves as the referee.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

export class Engine {
  /** `level` is UCI text: any `setoption` lines, and last the `go` line to search with. */
  constructor(level) {
    const commands = level.trim().split('\n');
    // Debian puts it in /usr/games, which is not on every PATH.
    const env = { ...process.env, PATH: `${process.env.PATH}:/usr/games` };
    this.process = spawn('stockfish', { env, stdio: ['pipe', 'pipe', 'inherit'] }).on('error', () => {
      console.error('Cannot start stockfish. Install it, as with "apt install stockfish".');
      process.exit(1);
    });
    this.lines = createInterface(this.process.stdout)[Symbol.asyncIterator]();
    this.go = commands.pop();
    this.send(...commands);
  }

  send(...commands) {
    for (const command of commands) this.process.stdin.write(`${command}\n`);
  }

  /** What it answers to `command` in the position after `moves`, up to the line that starts with `last`. */
  async ask(moves, command, last) {
    this.send(`position startpos moves ${moves.join(' ')}`, command);
    const answer = [];
    while (!answer.at(-1)?.startsWith(last)) {
      const { value, done } = await this.lines.next();
      if (done) throw new Error('Stockfish ended in the middle of a game.');
      answer.push(value);
    }
    return answer.join('\n');
  }

  async bestMove(moves) {
    return /^bestmove (\S+)/m.exec(await this.ask(moves, this.go, 'bestmove'))[1];
  }

  async legalMoves(moves) {
    return (await this.ask(moves, 'go perft 1', 'Nodes searched')).match(/^[a-h]\d[a-h]\d\w?(?=:)/gm) ?? [];
  }

  async describe(moves) {
    const answer = await this.ask(moves, 'd', 'Checkers');
    const fen = /^Fen: (.*)/m.exec(answer)[1].split(' ');
    return { position: fen.slice(0, 4).join(' '), quietPlies: Number(fen[4]), isCheck: /^Checkers: \w/m.test(answer) };
  }

  quit() {
    this.process.stdin.end('quit\n');
  }
}
