import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type LaunchOptions, type Locator, type Page } from 'playwright-core';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function launchChromium(options: LaunchOptions = {}): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath = BROWSERS.flatMap((name) => folders.map((it) => join(it, name))).find(isProgram);
  if (!executablePath) throw new Error(`No browser on PATH. Install one of: ${BROWSERS.join(', ')}.`);
  return chromium.launch({ ...options, executablePath });
}

/** Works the demo page as one of its people, for the browser tests and the screenshot. */
export class Visitor {
  readonly pane: Locator;
  readonly messages: Locator;

  constructor(
    readonly page: Page,
    readonly name: string,
  ) {
    this.pane = page.locator(`section[aria-label="${name}"]`);
    this.messages = this.pane.locator('discord-message');
  }

  /** Switches to this person, unless their window is on show already. */
  async appear(): Promise<void> {
    const people = this.page.getByRole('navigation', { name: 'Play as' });
    await people.getByRole('button').first().waitFor();
    if (await this.pane.isVisible()) return;
    const tab = people.getByRole('button', { name: this.name });
    await ((await tab.count()) > 0 ? tab.click() : people.getByRole('combobox').selectOption(this.name));
  }

  /** Opens `#general`, `Group`, `DMs`, or a thread such as `#Final`. */
  async open(channel: string): Promise<void> {
    await this.appear();
    const tabs = this.pane.getByRole('navigation');
    const tab = tabs.getByRole('button', { name: channel });
    await ((await tab.count()) > 0 ? tab.click() : tabs.getByLabel('Threads').selectOption(channel));
  }

  async speak(locale: string): Promise<void> {
    await this.appear();
    await this.answered(() => this.pane.getByRole('navigation').getByLabel('Language').selectOption(locale));
  }

  /** The newest button with that label. */
  button(label: string): Locator {
    return this.messages
      .locator('discord-button')
      .filter({ hasText: new RegExp(`^\\W*${label}\\s*$`) })
      .last();
  }

  async press(label: string): Promise<void> {
    await this.appear();
    // A real click is lost if another message moves the button between the press and the release.
    await this.button(label).click({ trial: true });
    await this.answered(() => this.button(label).dispatchEvent('click'));
  }

  async send(line: string): Promise<void> {
    await this.appear();
    const box = this.pane.getByRole('textbox', { name: 'Command' });
    await box.fill(line);
    await this.answered(() => box.press('Enter'));
  }

  /** Does something, and waits until the page shows whatever answer it gets, with its pictures. */
  async answered(act: () => Promise<unknown>): Promise<void> {
    await act();
    await this.pane.locator('[role=log][aria-busy=false]').waitFor();
    await this.pane
      .locator('img')
      .evaluateAll((pictures) => Promise.allSettled(pictures.map((it) => it.decode())));
  }
}
