import { chatInputApplicationCommandMention } from '@discordjs/builders';

/** Turns a command named in a notice into one that can be tapped, once Discord has said its id. */
export class CommandLinks {
  #ids = new Map<string, string>();

  learn(registered: readonly { id: string; name: string }[]): void {
    this.#ids = new Map(registered.map(({ id, name }) => [name, id]));
  }

  apply(text: string): string {
    return text.replaceAll(/`\/(\w+)`/g, (code, name: string) => {
      const id = this.#ids.get(name);
      return id ? chatInputApplicationCommandMention(name, id) : code;
    });
  }
}
