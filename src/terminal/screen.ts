import { createInterface, type Interface } from 'node:readline';

/** Answers a prompt with one line, or with nothing at the end of input. */
export type Read = (prompt: string) => string | null | undefined | Promise<string | null | undefined>;

/** Takes one line, without its line break. */
export type Write = (line: string) => void;

export interface Screen {
  readonly read: Read;
  readonly write: Write;
  readonly colour: boolean;
  readonly columns: number;
  /** Whether people are typing, who need time to read and must not see each other's fleets. */
  readonly attended: boolean;
  clear(): void;
  close(): void;
}

const CLEAR_WITH_SCROLLBACK = '\x1b[H\x1b[2J\x1b[3J';

export function scriptedScreen(read: Read, write: Write): Screen {
  return {
    read,
    write,
    colour: false,
    columns: Number.POSITIVE_INFINITY,
    attended: false,
    clear() {},
    close() {},
  };
}

/** This process's own input and output. Ctrl+C ends the input. */
export function openTerminal(write: Write, { history = false } = {}): Screen {
  const { stdin, stdout } = process;
  const attended = stdin.isTTY === true;
  let editor: Interface;
  let lines: AsyncIterator<string>;
  let ended = false;

  function open(): void {
    // The up arrow would recall the last captain's fleet.
    const options = { output: stdout, historySize: history ? 100 : 0 };
    editor = createInterface({ input: stdin, crlfDelay: Number.POSITIVE_INFINITY, ...(attended && options) });
    lines = editor[Symbol.asyncIterator]();
    ended = false;
    editor.on('SIGINT', close).on('close', () => {
      ended = true;
    });
  }

  function close(): void {
    editor.close();
  }

  async function readTyped(prompt: string): Promise<string | null> {
    if (!ended) {
      editor.setPrompt(prompt);
      editor.prompt();
    }
    const line = await lines.next();
    if (line.done) stdout.write('\n');
    return line.done ? null : line.value;
  }

  async function readPiped(prompt: string): Promise<string | null> {
    stdout.write(prompt);
    let line = await lines.next();
    while (!line.done && line.value.trim() === '') line = await lines.next();
    if (prompt) stdout.write('\n');
    return line.done ? null : line.value;
  }

  /** Ctrl+C is caught only at a prompt, so that it can still stop a long computation. */
  function catchInterrupt(catching: boolean): void {
    if (editor.terminal && !ended) stdin.setRawMode(catching);
    if (catching) process.on('SIGINT', close);
    else process.off('SIGINT', close);
  }

  open();
  return {
    read(prompt): Promise<string | null> {
      catchInterrupt(true);
      return (attended ? readTyped(prompt) : readPiped(prompt)).finally(() => catchInterrupt(false));
    },
    write,
    colour: stdout.isTTY === true && stdout.hasColors(),
    get columns(): number {
      return stdout.columns || Number.POSITIVE_INFINITY;
    },
    attended,
    clear(): void {
      stdout.write(CLEAR_WITH_SCROLLBACK);
      // A new editor holds no lines typed ahead, and no text that Ctrl+Y could bring back.
      editor.close();
      open();
    },
    close,
  };
}
