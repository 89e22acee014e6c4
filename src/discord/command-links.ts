import { chatInputApplicationCommandMention } from '@discordjs/builders';

/** Turns a command named in a notice into one that can be tapped, once Discord has said its id. */
export class CommandLinks {
  #ids: ReadonlyMap<string, string> = new Map();

  learn(ids: ReadonlyMap<string, string>): void {
    this.#ids = ids;
  }

  apply(text: string): string {
    return text.replaceAll(/`\/(\w+)`/g, (code, name: string) => {
      const id = this.#ids.get(name);
      return id ? chatInputApplicationCommandMention(name, id) : code;
    });
  }
}
