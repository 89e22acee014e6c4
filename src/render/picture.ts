export interface Picture {
  readonly png: Buffer;
  /** What it shows, in at most `ALT_LIMIT` characters and without anyone's name. */
  readonly alt: string;
}

/** Discord's limit for an attachment's description. */
export const ALT_LIMIT = 1024;
