// On a slow machine, each step of a download waits for a whole frame to be drawn. This lets urgent work go before the frames.

const LONGEST_MS = 300;

let until = 0;

/** Slow frames are left out until the work is done, but only for a moment. */
export async function beforeFrames<T>(work: Promise<T>): Promise<T> {
  const own = performance.now() + LONGEST_MS;
  until = own;
  try {
    return await work;
  } finally {
    if (until === own) until = 0;
  }
}

export const isUrgentWorkWaiting = () => performance.now() < until;
