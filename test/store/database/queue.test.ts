import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { BusyError, Queue } from '../../../src/store/database/jobs.js';

test.each([1, 3])('jobs start in order, %i at a time', async (concurrency) => {
  const queue = new Queue(concurrency, 100);
  const started: number[] = [];
  let running = 0;
  let most = 0;
  const jobs = [...Array(10).keys()];
  await Promise.all(
    jobs.map((job) =>
      queue.add(async () => {
        started.push(job);
        most = Math.max(most, ++running);
        await nextTurn();
        running--;
      }),
    ),
  );
  expect(started).toEqual(jobs);
  expect(most).toBe(concurrency);
});

test('a full queue refuses at once, and a failed job frees its place', async () => {
  const queue = new Queue(1, 1);
  const failing = queue.add(() => Promise.reject(new Error('sunk')));
  await expect(queue.add(async () => 1)).rejects.toThrow(BusyError);
  await expect(failing).rejects.toThrow('sunk');
  expect(await queue.add(async () => 2)).toBe(2);
});

test('closing finishes the jobs in hand and takes no more', async () => {
  const queue = new Queue(1, 100);
  let done = 0;
  for (let job = 0; job < 3; job++) void queue.add(async () => done++);
  await queue.close();
  expect(done).toBe(3);
  await expect(queue.add(async () => done++)).rejects.toThrow(BusyError);
});
