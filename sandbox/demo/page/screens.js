/** The server's stream of everyone's screens. Each event's id is the edition that it brings. */
export const screens = new EventSource('/screens');

let received = 0;
screens.addEventListener('message', ({ lastEventId }) => {
  received = Number(lastEventId);
});

/**
 * An action's outcome and its screens travel apart, and either may arrive first.
 * @param {number} edition
 */
export async function caughtUpWith(edition) {
  while (received < edition)
    await new Promise((resolve) => screens.addEventListener('message', resolve, { once: true }));
}
