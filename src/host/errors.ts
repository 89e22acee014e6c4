/** One property of a thrown value, whatever was thrown. */
export function fieldOf(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
}

/** The code that Node.js, Prisma and the database drivers put on their errors, or ''. */
export function codeOf(error: unknown): string {
  return String(fieldOf(error, 'code') ?? '');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
