// Clicks, taps and keys: one gesture does one thing, and a key does the same whichever control was used last.
import { useLayoutEffect } from 'preact/hooks';

/** What Enter plays. */
const PLAYABLE = 'button.held.legal, .controls .primary';
/** A second click this soon and this near is part of the first. A phone does not count a double tap for us. */
const DOUBLE_CLICK = { milliseconds: 500, pixels: 30 };

let picked: HTMLElement | undefined;

/** Gives the keyboard to the card that had it last, or else to the first thing that can be played. */
export function focusPlayable(): void {
  const kept = picked?.isConnected && picked.matches(PLAYABLE) ? picked : undefined;
  (kept ?? document.querySelector<HTMLElement>(PLAYABLE))?.focus();
}

export function pickNextCard(way: 1 | -1): void {
  const cards = [...document.querySelectorAll<HTMLElement>('button.held.legal')];
  cards.at((cards.indexOf(picked as HTMLElement) + way) % cards.length)?.focus();
}

/** The buttons that step through a replay are meant to be pressed quickly, or held. */
export function watchGestures(): void {
  const isStep = ({ target }: Event): boolean => (target as Element).matches('.steps :not(.run)');
  const ignore = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  let last: MouseEvent | undefined;
  const onClick = (event: MouseEvent): void => {
    // A key's click has no count.
    if (event.detail === 0 || (event.target as Element).closest('select, input, label')) return;
    const isNear = last && Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_CLICK.pixels;
    const isSecond = isNear && event.timeStamp - Number(last?.timeStamp) < DOUBLE_CLICK.milliseconds;
    if (isSecond && !isStep(event)) ignore(event);
    else last = event;
    setTimeout(() => focusPlayable());
  };
  addEventListener('click', onClick, true);
  const onKey = (event: KeyboardEvent): void => {
    const presses = event.key === 'Enter' || event.key === ' ';
    if (event.repeat && (presses ? !isStep(event) : event.key.length === 1)) ignore(event);
    else if (presses && event.target === document.body) focusPlayable();
  };
  addEventListener('keydown', onKey, true);
  addEventListener('focusin', ({ target }) => {
    if ((target as Element).matches(PLAYABLE)) picked = target as HTMLElement;
  });
}

/** Calls the action of each key, by its `KeyboardEvent.key`, unless a sheet is open. */
export function useKeys(actions: Readonly<Record<string, (() => void) | undefined>>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { ctrlKey, metaKey, altKey, target } = event;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      if (document.querySelector('dialog[open]') || ctrlKey || metaKey || altKey) return;
      // Even with nothing to do: a list or the slider would take the key, and a list may show another seat's hand.
      if (key in actions || (target instanceof HTMLSelectElement && /^\S$/.test(key))) event.preventDefault();
      actions[key]?.();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
