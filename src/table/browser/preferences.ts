import { useState } from 'preact/hooks';

/** In milliseconds: how long a card of another player is left to be seen. */
export const PACES = { slow: 1300, normal: 700, fast: 250, instant: 0 } as const;

export interface Preferences {
  readonly fourColours: boolean;
  readonly pace: keyof typeof PACES;
  /** Whether a turn that leaves no choice is played for the user. */
  readonly playsForced: boolean;
}

const USUAL: Preferences = { fourColours: false, pace: 'normal', playsForced: false };

/** They outlast a reload, where the browser lets a page store anything. */
export function usePreferences(): [Preferences, (change: Partial<Preferences>) => void] {
  const [preferences, set] = useState<Preferences>(() => ({
    ...USUAL,
    ...JSON.parse(withStorage((storage) => storage.getItem('go-boom')) ?? '{}'),
  }));
  const change = (part: Partial<Preferences>): void => {
    set({ ...preferences, ...part });
    withStorage((storage) => storage.setItem('go-boom', JSON.stringify({ ...preferences, ...part })));
  };
  return [preferences, change];
}

function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
